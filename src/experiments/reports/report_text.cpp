#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "experiments/reports/report_files.h"
#include "experiments/reports/stages.h"
#include "io/outputs/output_marks.h"
#include "io/recordings/recorder.h"

namespace sphlab {
namespace {

std::string plainTextOf(const Table& table) {
  std::vector<std::vector<std::string>> rows = table.rows;
  std::string text;
  // The title shares the header's line, unless an opening comes between them.
  if (table.opening.empty()) {
    rows[0][0] = table.title;
  } else {
    text = fmt::format("{}\n{}\n", table.title, table.opening);
  }
  std::vector<std::size_t> widths(rows[0].size(), 7);
  for (const auto& row : rows) {
    for (std::size_t k = 0; k < row.size(); ++k) widths[k] = std::max(widths[k], row[k].size());
  }
  for (const auto& row : rows) {
    text += fmt::format("{:<{}}", row[0], widths[0]);
    for (std::size_t k = 1; k < row.size(); ++k)
      text += fmt::format("{:>{}}", row[k], widths[k] + 3);
    text += '\n';
  }
  return table.footnote.empty() ? text : text + table.footnote + '\n';
}

std::string csvFieldOf(const ResultField& field) {
  if (const auto* count = std::get_if<std::uint64_t>(&field.value)) return fmt::to_string(*count);
  if (const auto* truth = std::get_if<bool>(&field.value)) return *truth ? "1" : "0";
  if (const auto* number = std::get_if<double>(&field.value))
    return std::isfinite(*number) ? fmt::format("{:.6g}", *number) : "";
  // A setting's value may be a negative number, which is no formula.
  const auto& text = std::get<std::string>(field.value);
  const std::optional<double> number = parseNumber(text);
  return number && std::isfinite(*number) ? text : csvText(text);
}

}  // namespace

std::string plainTextOf(const Report& report) {
  std::string text = report.verdict + "\n\n";
  for (const Snippet& snippet : report.snippets)
    text += fmt::format("{}:\n  {}\n\n", snippet.label, snippet.text);
  text += fmt::format("{}\n", fmt::join(report.notes, "\n"));
  for (const Table& table : report.tables) text += '\n' + plainTextOf(table);
  return text;
}

std::string csvOf(const Report& report) {
  std::vector<std::string_view> keys;
  for (const ResultObject& row : report.figures) {
    for (const ResultField& field : row) {
      if (std::ranges::count(keys, field.key) == 0) keys.push_back(field.key);
    }
  }
  std::string text(mark::kFiguresStart);
  for (const std::string_view key : keys) text.append(",").append(key);
  for (const ResultObject& row : report.figures) {
    text += '\n' + csvText(report.title);
    for (const std::string_view key : keys) {
      const auto field = std::ranges::find(row, key, &ResultField::key);
      text += ',' + (field == row.end() ? "" : csvFieldOf(*field));
    }
  }
  return text + '\n';
}

std::string chromeTraceOf(const Report& report) {
  std::string text = R"({"displayTimeUnit":"ms","traceEvents":[)";
  for (std::size_t track = 1; track <= report.runs.size(); ++track) {
    const TimedFrames& run = report.runs[track - 1];
    text +=
        fmt::format(R"({}{{"name":"thread_name","ph":"M","pid":1,"tid":{},"args":{{"name":{}}}}})",
                    track > 1 ? ",\n" : "\n", track, jsonString(run.name));
    // Whole nanoseconds, so that rounding never makes a stage stick out of its frame.
    const auto nanoseconds = [](double milliseconds) {
      return static_cast<std::int64_t>(milliseconds * 1e6);
    };
    const auto addEvent = [&](std::string_view name, std::int64_t start, std::int64_t length) {
      text += fmt::format(
          ",\n"
          R"({{"name":"{}","ph":"X","pid":1,"tid":{},"ts":{}.{:03},"dur":{}.{:03}}})",
          name, track, start / 1000, start % 1000, length / 1000, length % 1000);
    };
    std::int64_t now = 0;
    for (const FrameRecord& frame : run.frames) {
      const std::int64_t end = now + nanoseconds(frame.frameMs);
      addEvent("Frame", now, end - now);
      for (const Stage& stage : kFrameStages) {
        const std::int64_t length = std::min(nanoseconds(frame.*stage.time), end - now);
        addEvent(stage.name, now, length);
        now += length;
      }
      now = end;
    }
  }
  return text + "\n]}\n";
}

std::string shellCommandOf(std::span<const std::string> words) {
  return joined(words, " ", shellWord);
}

}  // namespace sphlab
