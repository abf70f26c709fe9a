// compare, sweep, tune, report and validate.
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
#include "io/workload_file.h"

namespace sphlab {
namespace {

template <class Work>
auto withProgress(std::string_view activity, const Work& run) {
  ProgressLine progress;
  return run(Job{catchInterrupts(), [&](double done) { progress.show(activity, done); }});
}

// Of a replay; otherwise 0.
std::uint64_t scriptedFrames(const Workload& workload) {
  const Simulation* const water = workload.water();
  return water != nullptr && water->scene().script ? water->scene().script->frames : 0;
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

  if (experiment.workload->water() == nullptr)
    fmt::print(stderr, "sphlab: {}\n", experiment.workload->description());
  // All that was done in a replay is its work, so none of it is skipped unasked.
  const std::uint64_t scripted = scriptedFrames(*experiment.workload);
  if (options.run == runCompare && !options.frames && scripted > experiment.skip) {
    experiment.frames = scripted - experiment.skip;
    return experiment;
  }
  if (options.skip) return experiment;
  return withProgress("Filling", [&](const Job& job) { return filledUp(experiment, job); });
}

std::string measureKey(bool onlySearchDiffers) {
  return onlySearchDiffers ? "build_and_query" : "frame";
}

}  // namespace

void runCompare(const Options& options) {
  checkOutputs(options, chart_title::kOfRuns);
  const Experiment experiment = experimentOf(options, 60);
  const Settings a = withAssignments(experiment.settings, options.sideA);
  const Settings b = withAssignments(experiment.settings, options.sideB);
  const Comparison result =
      withProgress("Comparing", [&](const Job& job) { return compare(experiment, a, b, job); });
  const Report report = reportOn(result, experiment.workload->name(), "");
  const Verdict& verdict = result.verdict();
  ResultObject fields{{"verdict", std::string(verdict.key())}};
  addRatio(fields, verdict.ratio);
  fields.insert(fields.end(),
                {{"same_workload", result.sameWorkload},
                 {"measure", measureKey(result.onlySearchDiffers)},
                 {"frame_ratio", result.frame.ratio.value},
                 {"checksum_a", result.checksums[0]},
                 {"checksum_b", result.checksums[1]},
                 {"skip", experiment.skip},
                 {"why", std::ranges::find(report.tables, "Why", &Table::title)->opening},
                 {"runs", report.figures}});
  deliver(report, options, fields);
}

void runSweep(const Options& options) {
  checkOutputs(options, chart_title::kOfSweep);
  const Experiment experiment = experimentOf(options, 3);
  const Sweep result = withProgress(
      "Sweeping", [&](const Job& job) { return sweep(experiment, options.axes, job); });
  const Report report = reportOn(result, experiment);
  deliver(report, options,
          {{"cases", report.figures},
           {"measure", measureKey(result.onlySearchDiffers)},
           {"skip", experiment.skip}});
}

void runTune(const Options& options) {
  checkOutputs(options, chart_title::kOfTuning);
  const Experiment experiment = experimentOf(options, 1);
  // Water starts as a lattice, which is unlike any later frame.
  constexpr std::uint64_t kLeadInFrames = 60;
  const std::uint64_t leadIn = options.skip || experiment.workload->water() == nullptr
                                   ? 0
                                   : std::max(kLeadInFrames, scriptedFrames(*experiment.workload));
  const Tuning result = withProgress("Tuning", [&](const Job& job) {
    return tune(experiment, options.budget.value_or(kUsualTuneSeconds), leadIn, job);
  });
  const Report report = reportOn(result, experiment);
  ResultObject best;
  std::ranges::transform(searchAssignmentsOf(result.best()), std::back_inserter(best), fieldOf);
  ResultObject fields{{"best", best}, {"gains", result.gains()}};
  addRatio(fields, result.ratio());
  std::vector<std::string> lines(report.snippets.size());
  std::ranges::transform(report.snippets, lines.begin(), &Snippet::text);
  fields.insert(fields.end(), {{"paste", lines},
                               {"tried", std::uint64_t{result.tried.size()}},
                               {"cases", report.figures},
                               {"particles", std::uint64_t{result.particles}},
                               {"skip", result.skip}});
  deliver(report, options, fields);
}

void runValidate(const Options& options) {
  const std::vector<std::string> titles = validationChartTitles();
  checkOutputs(options, std::vector<std::string_view>(titles.begin(), titles.end()));
  const Validation result = withProgress("Validating", [&](const Job& job) {
    return validate(options.cases, options.assignments, job);
  });
  deliver(result.report, options,
          {{"errors", result.report.figures}, {"passed", result.failures.empty()}});
  if (!result.failures.empty())
    throw std::runtime_error(fmt::format("out of bounds: {}", fmt::join(result.failures, "; ")));
}

void runReport(const Options& options) {
  checkOutputs(options, chart_title::kOfRuns);
  std::vector<Recording> recordings;
  for (const std::string& path : options.recordings) {
    recordings.push_back(readRecording(path));
  }
  const Report report = reportOn(recordings);
  deliver(report, options, {{"runs", report.figures}});
}

}  // namespace sphlab
