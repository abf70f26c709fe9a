// compare, sweep, report and validate.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/commands.h"
#include "app/interrupt.h"
#include "app/progress_line.h"
#include "app/report_output.h"
#include "core/error.h"
#include "experiments/reports/report.h"
#include "experiments/reports/validation_report.h"
#include "experiments/summary.h"
#include "io/workload_file.h"

namespace sphlab {
namespace {

template <class Work>
auto withProgress(std::string_view activity, const Work& run) {
  ProgressLine progress;
  return run(Job{catchInterrupts(), [&](double done) { progress.show(activity, done); }});
}

Experiment experimentOf(const Options& options, std::uint64_t usualFrames) {
  std::unique_ptr<Workload> workload =
      loadWorkload(options.input, options.assignments, options.columns, ProgressLine().listener());
  Experiment experiment(std::move(workload), options.skip.value_or(0),
                        options.frames.value_or(usualFrames));
  std::vector<const Setting*> varied;
  for (const auto* side : {&options.sideA, &options.sideB})
    std::ranges::transform(*side, std::back_inserter(varied), &Assignment::setting);
  std::ranges::transform(options.axes, std::back_inserter(varied), &SweepAxis::setting);
  for (const Setting* setting : varied) {
    requireApplicable(experiment, *setting);
    holdAgainstReplay(experiment, *setting);
  }

  const Simulation* const water = experiment.workload->water();
  if (water == nullptr) fmt::print(stderr, "sphlab: {}\n", experiment.workload->description());
  // All that was done in a replay is its work, so none of it is skipped unasked.
  const std::uint64_t scripted =
      water != nullptr && water->scene().script ? water->scene().script->frames : 0;
  if (options.run == runCompare && !options.frames && scripted > experiment.skip) {
    experiment.frames = scripted - experiment.skip;
    return experiment;
  }
  if (options.skip) return experiment;
  return withProgress("Filling", [&](const Job& job) { return filledUp(experiment, job); });
}

ResultObject summaryFields(const TimedFrames& run) {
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
  const Experiment experiment = experimentOf(options, 60);
  const Settings a = withAssignments(experiment.settings, options.sideA);
  const Settings b = withAssignments(experiment.settings, options.sideB);
  const Comparison result =
      withProgress("Comparing", [&](const Job& job) { return compare(experiment, a, b, job); });
  const Report report = reportOn(result, experiment.workload->name(), "");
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
           {"skip", experiment.skip},
           {"why", std::ranges::find(report.tables, "Why", &Table::title)->opening},
           runsField(report)});
}

void runSweep(const Options& options) {
  checkOutputs(options);
  const Experiment experiment = experimentOf(options, 3);
  const Sweep result = withProgress(
      "Sweeping", [&](const Job& job) { return sweep(experiment, options.axes, job); });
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
  deliver(reportOn(result, experiment), options,
          {{"cases", cases},
           {"measure", measureKey(result.onlySearchDiffers)},
           {"skip", experiment.skip}});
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
