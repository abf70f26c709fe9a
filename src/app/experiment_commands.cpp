// compare, sweep, report and validate.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/report.h"
#include "analysis/summary.h"
#include "app/commands.h"
#include "app/interrupt.h"
#include "app/progress_line.h"
#include "app/report_output.h"
#include "core/error.h"
#include "core/text.h"
#include "io/scene_or_points.h"

namespace sphlab {
namespace {

Workload workloadOf(const Options& options, std::uint64_t usualFrames) {
  Workload workload{loadSceneOrPoints(options.input, options.assignments, options.columns),
                    options.skip.value_or(0), usualFrames};
  const Scene& scene = workload.scene;
  if (scene.isStill()) fmt::print(stderr, "sphlab: {}\n", scene.description);
  if (options.command == Options::Command::kCompare && scene.script &&
      scene.script->frames > workload.skip) {
    workload.frames = scene.script->frames - workload.skip;
  }
  workload.frames = options.frames.value_or(workload.frames);
  return workload;
}

template <class Run>
auto withProgress(std::string_view activity, const Run& run) {
  ProgressLine progress;
  return run(Job{catchInterrupts(), [&](double done) { progress.show(activity, done); }});
}

ResultObject summaryFields(const Run& run) {
  const Summary frame = summarize(run.valuesOf(&FrameRecord::frameMs));
  ResultObject fields{{"name", run.name},
                      {"frames", std::uint64_t{run.frames.size()}},
                      {"mean_ms", frame.mean},
                      {"p50_ms", frame.p50},
                      {"p95_ms", frame.p95},
                      {"p99_ms", frame.p99},
                      {"max_ms", frame.max},
                      {"fps", 1000 / frame.mean},
                      {"low_1_percent_fps", 1000 / frame.meanOfWorstPercent}};
  for (const auto& [key, member] :
       {std::pair("build_ms", &FrameRecord::buildMs),
        {"query_ms", &FrameRecord::queryMs},
        {"order_ms", &FrameRecord::orderMs},
        {"solve_ms", &FrameRecord::solveMs},
        {"candidates_per_particle", &FrameRecord::candidatesPerParticle}}) {
    const ResultField mean{key, summarize(run.valuesOf(member)).mean};
    fields.push_back(mean);
  }
  if (run.statistics) {
    fields.push_back({"collisions_per_particle", run.statistics->candidates.collisions});
    fields.push_back({"memory_bytes", std::uint64_t{run.statistics->memoryBytes}});
  }
  return fields;
}

ResultField runsField(const Report& report) {
  std::vector<ResultObject> runs(report.runs.size());
  std::ranges::transform(report.runs, runs.begin(), summaryFields);
  return {"runs", runs};
}

}  // namespace

void runCompare(const Options& options) {
  checkOutputs(options);
  const Workload workload = workloadOf(options, 60);
  const Settings a = withAssignments(workload.scene.settings, options.sideA);
  const Settings b = withAssignments(workload.scene.settings, options.sideB);
  if (workload.scene.isStill() && a.fluid != b.fluid)
    throw InputError("the settings of the fluid do not apply to points from a file");
  const Comparison result =
      withProgress("Comparing", [&](const Job& job) { return compare(workload, a, b, job); });
  const Report report = reportOn(result, workload.scene.name, "");
  const Verdict& verdict = result.verdict();
  deliver(report, options,
          {{"verdict", std::string(verdict.key())},
           {"ratio", verdict.ratio},
           {"ratio_low", verdict.low},
           {"ratio_high", verdict.high},
           {"same_workload", result.sameWorkload},
           {"measure", std::string(result.onlySearchDiffers ? "build_and_query" : "frame")},
           {"frame_ratio", result.frame.ratio},
           {"checksum_a", result.checksums[0]},
           {"checksum_b", result.checksums[1]},
           runsField(report)});
}

void runSweep(const Options& options) {
  checkOutputs(options);
  const Workload workload = workloadOf(options, 3);
  const Sweep result =
      withProgress("Sweeping", [&](const Job& job) { return sweep(workload, options.axes, job); });
  std::vector<ResultObject> cases;
  for (const SweepCase& each : result.cases) {
    ResultObject& fields = cases.emplace_back();
    for (const auto& [setting, value] : each.assignments)
      fields.push_back({setting->key, setting->format(value)});
    if (!each.error.empty()) {
      fields.push_back({"error", each.error});
      continue;
    }
    fields.insert(fields.end(), {{"particles", std::uint64_t{each.particles}},
                                 {"search_ms", each.searchMs},
                                 {"step_ms", each.stepMs},
                                 {"cut_short", each.cutShort},
                                 {"lower_bound", each.isLowerBound}});
  }
  deliver(reportOn(result, workload), options, {{"cases", cases}});
}

void runValidate(const Options& options) {
  checkOutputs(options);
  Report report;
  withThreads(defaultThreadCount(), [&] { report = withProgress("Validating", validate); });
  std::vector<ResultObject> errors;
  for (const auto& row : std::span(report.tables[0].rows).subspan(1))
    errors.push_back({{"case", row[0]}, {"pbf", row[1]}, {"dfsph", row[2]}});
  deliver(report, options, {{"errors", errors}});
}

void runReport(const Options& options) {
  checkOutputs(options);
  std::vector<Recording> recordings;
  for (const std::string& path : options.recordings) {
    recordings.push_back(readRecording(path));
  }
  const Report report = reportOn(recordings);
  deliver(report, options, {runsField(report)});
}

}  // namespace sphlab
