#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.h"
#include "experiments/reports/report_files.h"
#include "experiments/reports/stages.h"
#include "io/recordings/recorder.h"

namespace sphlab {

std::string plainTextOf(const Report& report) {
  std::string text = fmt::format("{}\n\n{}\n", report.verdict, fmt::join(report.notes, "\n"));
  for (const Table& table : report.tables) {
    std::size_t width = table.title.size();
    for (const auto& row : table.rows) width = std::max(width, row[0].size());
    text += '\n';
    // The title shares the header's line, unless an opening comes between them.
    if (!table.opening.empty()) text += fmt::format("{}\n{}\n", table.title, table.opening);
    for (const auto& row : table.rows) {
      const bool hasTitle = &row == table.rows.data() && table.opening.empty();
      text += fmt::format("{:<{}}{:>18}\n", hasTitle ? table.title : row[0], width,
                          fmt::join(row.begin() + 1, row.end(), ""));
    }
    if (!table.footnote.empty()) text += table.footnote + '\n';
  }
  return text;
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
