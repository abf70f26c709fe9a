#include "app/report_output.h"

#include "experiments/reports/report_files.h"

namespace sphlab {
namespace {

std::filesystem::path plotPathOf(const Options& options, std::string_view chartTitle) {
  return std::filesystem::path(options.plots) / svgNameOf(chartTitle);
}

}  // namespace

Outputs outputsOf(const Options& options) {
  std::vector<std::filesystem::path> inputs;
  if (!options.input.empty()) inputs.emplace_back(options.input);
  if (!options.against.empty()) inputs.emplace_back(options.against);
  for (const std::string& recording : options.recordings) {
    if (!recording.empty()) inputs.insert(inputs.end(), {recording, recordingJsonOf(recording)});
  }
  return {std::move(inputs), options.force};
}

void checkOutputs(const Options& options, std::span<const std::string_view> chartTitles) {
  Outputs outputs = outputsOf(options);
  outputs.claim("--report", options.report, OutputKind::kReport);
  outputs.claim("--trace", options.trace, OutputKind::kTrace);
  outputs.claim("--csv", options.csv, OutputKind::kFigures);
  if (options.plots.empty()) return;
  for (const std::string_view title : chartTitles)
    outputs.claim("--plots", plotPathOf(options, title), OutputKind::kPlot);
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
  const Outputs outputs = outputsOf(options);
  if (!options.report.empty()) outputs.write(options.report, OutputKind::kReport, htmlOf(report));
  if (!options.trace.empty())
    outputs.write(options.trace, OutputKind::kTrace, chromeTraceOf(report));
  if (!options.csv.empty()) outputs.write(options.csv, OutputKind::kFigures, csvOf(report));
  if (options.plots.empty()) return;
  for (const Chart& chart : report.charts)
    outputs.write(plotPathOf(options, chart.title), OutputKind::kPlot, svgOf(chart));
}

}  // namespace sphlab
