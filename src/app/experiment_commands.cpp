// compare, sweep, report and validate.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/report.h"
#include "analysis/summary.h"
#include "analysis/validation_report.h"
#include "app/commands.h"
#include "app/interrupt.h"
#include "app/progress_line.h"
#include "app/report_output.h"
#include "core/error.h"
#include "core/text.h"
#include "io/scene_or_points.h"

namespace sphlab {
namespace {

template <class Run>
auto withProgress(std::string_view activity, const Run& run) {
  ProgressLine progress;
  return run(Job{catchInterrupts(), [&](double done) { progress.show(activity, done); }});
}

Workload workloadOf(const Options& options, std::uint64_t usualFrames) {
  Workload workload{loadSceneOrPoints(options.input, options.assignments, options.columns),
                    options.skip.value_or(0), options.frames.value_or(usualFrames)};
  const Scene& scene = workload.scene;
  if (scene.isStill()) fmt::print(stderr, "sphlab: {}\n", scene.description);
  // All that was done in a replay is its work, so none of it is skipped unasked.
  if (options.command == Options::Command::kCompare && !options.frames && scene.script &&
      scene.script->frames > workload.skip) {
    workload.frames = scene.script->frames - workload.skip;
    return workload;
  }
  if (options.skip) return workload;
  return withProgress("Filling", [&](const Job& job) { return filledUp(workload, job); });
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
                      {"low_1_percent_fps", 1000 / frame.meanOfWorstPercent},
                      {"build_ms", run.meanOf(&FrameRecord::buildMs)},
                      {"query_ms", run.meanOf(&FrameRecord::queryMs)},
                      {"order_ms", run.meanOf(&FrameRecord::orderMs)},
                      {"solve_ms", run.meanOf(&FrameRecord::solveMs)},
                      {"particles", run.meanOf(&FrameRecord::particles)},
                      {"steps_per_frame", run.meanOf(&FrameRecord::steps)},
                      {"candidates_per_particle", run.candidatesPerParticle()}};
  if (run.statistics) {
    const CandidateStatistics& candidates = run.statistics->candidates;
    fields.push_back({"neighbors_per_particle", candidates.neighbors});
    fields.push_back({"too_far_per_particle", candidates.tooFar});
    fields.push_back({"collisions_per_particle", candidates.collisions});
    fields.push_back({"cells_per_query", candidates.cellsVisited});
    fields.push_back({"memory_bytes", std::uint64_t{run.statistics->memoryBytes}});
  }
  return fields;
}

std::string measureKey(bool onlySearchDiffers) {
  return onlySearchDiffers ? "build_and_query" : "frame";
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
           {"measure", measureKey(result.onlySearchDiffers)},
           {"frame_ratio", result.frame.ratio},
           {"checksum_a", result.checksums[0]},
           {"checksum_b", result.checksums[1]},
           {"skip", workload.skip},
           {"why", std::ranges::find(report.tables, "Why", &Table::title)->opening},
           runsField(report)});
}

void runSweep(const Options& options) {
  checkOutputs(options);
  const Workload workload = workloadOf(options, 3);
  const Sweep result =
      withProgress("Sweeping", [&](const Job& job) { return sweep(workload, options.axes, job); });
  const std::vector<const SweepCase*> leaders = result.leaders();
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
                                 {"frame_ms", each.frameMs},
                                 {"tied", std::ranges::count(leaders, &each) > 0},
                                 {"cut_short", each.cutShort},
                                 {"lower_bound", each.isLowerBound}});
  }
  deliver(reportOn(result, workload), options,
          {{"cases", cases},
           {"measure", measureKey(result.onlySearchDiffers)},
           {"skip", workload.skip}});
}

void runValidate(const Options& options) {
  checkOutputs(options);
  const Validation result = withProgress("Validating", [&](const Job& job) {
    return validate(options.cases, options.assignments, job);
  });
  std::vector<ResultObject> errors;
  for (const auto& row : std::span(result.report.tables[0].rows).subspan(1)) {
    errors.push_back({{"case", row[0]},
                      {"pbf", row[1]},
                      {"dfsph", row[2]},
                      {"bound", row[3]},
                      {"passed", std::ranges::count(result.failures, row[0]) == 0}});
  }
  deliver(result.report, options, {{"errors", errors}, {"passed", result.failures.empty()}});
  if (!result.failures.empty())
    throw std::runtime_error(fmt::format("out of bounds: {}", fmt::join(result.failures, "; ")));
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
