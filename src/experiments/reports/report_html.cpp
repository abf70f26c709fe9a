#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "experiments/reports/report_files.h"

namespace sphlab {
namespace {

constexpr std::string_view kStyle = R"(
:root { color-scheme: dark; print-color-adjust: exact; }
body { margin: 0 auto; padding: 24px; max-width: 1180px; background: #151b25; color: #dfe5ee;
       font: 15px/1.5 Roboto, system-ui, sans-serif; overflow-wrap: anywhere; }
header p, .note, td:first-child, th { color: #94a1b4; }
header p { margin: 0; }
h1 { margin: 4px 0 12px; font-size: 26px; line-height: 1.25; font-weight: 500; }
h2 { margin: 20px 0 6px; font-size: 16px; font-weight: 500; }
ul { margin: 12px 0 0; padding-left: 20px; }
main { display: grid; gap: 0 24px; grid-template-columns: repeat(auto-fit, minmax(min(460px, 100%), 1fr)); }
svg, pre { background: #0f141c; border-radius: 6px; }
svg { width: 100%; max-width: 760px; }
pre { margin: 0; padding: 12px; white-space: pre-wrap; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
td, th { padding: 2px 6px; text-align: right; font-weight: normal; border-bottom: 1px solid #2a3445; }
td:first-child { text-align: left; white-space: pre-wrap; }
.wide { grid-column: 1 / -1; }
.note { font-size: 13px; }
)";

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    const bool isMarkup = c == '<' || c == '>' || c == '&' || c == '"' || c == '\'';
    html += isMarkup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return html;
}

class SvgCanvas final : public Canvas {
 public:
  explicit SvgCanvas(std::string& out) : out_(out) {}

  void line(std::span<const glm::vec2> points, Rgb color, float width) override {
    out_ += fmt::format(
        R"(<polyline fill="none" stroke="#{:06x}" stroke-width="{}" stroke-linejoin="round" points=")",
        color, width);
    for (const glm::vec2 point : points) out_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
    out_ += "\"/>\n";
  }
  void rectangle(glm::vec2 min, glm::vec2 max, Rgb color) override {
    out_ += fmt::format(
        R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="#{:06x}"/>)", min.x,
        min.y, max.x - min.x, max.y - min.y, color);
  }
  void text(const std::string& words, glm::vec2 at, glm::vec2 anchor, Rgb color) override {
    if (words.empty()) return;
    const char* const side = anchor.x == 0 ? "start" : anchor.x == 1 ? "end" : "middle";
    out_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="#{:06x}">{}</text>)",
                        at.x, at.y + 11 - 13 * anchor.y, side, color, escaped(words));
  }

 private:
  std::string& out_;
};

std::string sectionOf(const Chart& chart) {
  return fmt::format("<section><h2>{}</h2>{}</section>\n", escaped(chart.title), svgOf(chart));
}

std::string sectionOf(const Table& table) {
  std::string html = fmt::format("<section{}><h2>{}</h2>", table.isWide ? R"( class="wide")" : "",
                                 escaped(table.title));
  if (!table.opening.empty()) html += fmt::format("<p>{}</p>", escaped(table.opening));
  html += "<table>";
  for (const auto& row : table.rows) {
    html += "<tr>";
    for (const std::string& cell : row)
      html += fmt::format("<{0}>{1}</{0}>", &row == table.rows.data() ? "th" : "td", escaped(cell));
    html += "</tr>\n";
  }
  return html + fmt::format(R"(</table><p class="note">{}</p></section>)", escaped(table.footnote));
}

}  // namespace

std::string svgOf(const Chart& chart) {
  constexpr glm::vec2 kSize(578, 300);
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{}" viewBox="0 0 {} {}" )"
      R"(font-family="Roboto, sans-serif" font-size="11.5">)",
      escaped(chart.title), kSize.x, kSize.y);
  SvgCanvas canvas(svg);
  canvas.rectangle({0, 0}, kSize, 0x0F141C);
  paintChart(chart, kSize, canvas);
  return svg + "</svg>\n";
}

std::string svgNameOf(std::string_view chartTitle) {
  std::string name = lowercase(chartTitle);
  std::ranges::replace(name, ' ', '-');
  return name + ".svg";
}

std::string htmlOf(const Report& report) {
  std::string html =
      fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{0}</title><style>{1}</style></head>
<body><header><p>sphlab {2} · {0}</p><h1>{3}</h1></header>
)",
                  escaped(report.title), kStyle, SPHLAB_VERSION, escaped(report.verdict));
  for (const Snippet& snippet : report.snippets)
    html +=
        fmt::format("<h2>{}</h2><pre>{}</pre>\n", escaped(snippet.label), escaped(snippet.text));
  html += "<ul>\n";
  for (const std::string& note : report.notes) html += fmt::format("<li>{}</li>\n", escaped(note));
  html += "</ul><main>\n";
  for (const Chart& chart : report.charts) html += sectionOf(chart);
  for (const Table& table : report.tables) html += sectionOf(table);
  return html + fmt::format(
                    "</main><h2>Machine</h2><pre>{}</pre>\n<h2>To "
                    "reproduce</h2><pre>{}</pre></body></html>\n",
                    escaped(report.machine), escaped(report.command));
}

}  // namespace sphlab
