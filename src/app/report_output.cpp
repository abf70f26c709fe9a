#include "app/report_output.h"

#include <algorithm>

#include "analysis/report_files.h"
#include "core/text.h"
#include "io/file.h"

namespace sphlab {

void checkOutputs(const Options& options) {
  if (!options.report.empty()) requireWritable(options.report, {".html"});
  if (!options.trace.empty()) requireWritable(options.trace, {".json"});
  requireNoRecordingAt(options.trace);
}

void deliver(Report report, const Options& options, std::vector<ResultField> fields) {
  report.command = shellCommandOf(options.words);
  if (!options.label.empty()) report.title = options.label;
  fields.push_back({"summary", report.verdict});
  fields.push_back({"notes", report.notes});
  if (options.json) {
    printResult(fields, true);
  } else {
    printText(plainTextOf(report));
  }
  if (!options.report.empty()) writeWhole(options.report, htmlOf(report), File::Mode::kReplace);
  if (!options.trace.empty())
    writeWhole(options.trace, chromeTraceOf(report), File::Mode::kReplace);
  if (options.plots.empty()) return;
  for (const Chart& chart : report.charts) {
    std::string name = lowercase(chart.title);
    std::ranges::replace(name, ' ', '-');
    writeWhole(std::filesystem::path(options.plots) / (name + ".svg"), svgOf(chart),
               File::Mode::kReplace);
  }
}

}  // namespace sphlab
