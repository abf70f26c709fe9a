#include "session/lab/lab_experiments.h"

#include <algorithm>

#include "experiments/trial.h"
#include "world/static_points.h"

namespace sphlab {
namespace {

// An experiment on the workload as it stands, with the start of a command that repeats it.
struct LabSetUp {
  Experiment experiment;
  LabOutcome outcome;

  void addWords(const char* option, const std::string& value) {
    outcome.command.insert(outcome.command.end(), {option, value});
  }
};

Experiment experimentOnWater(const Simulation& water, std::span<const Setting* const> varied,
                             std::uint64_t frames) {
  if (std::ranges::any_of(varied, &Setting::restarts)) {
    Experiment fresh(std::make_shared<Simulation>(water.editedScene()), 0, frames);
    fresh.notes.emplace_back(
        "Another resolution starts the water again. The walls and solids are those in the window, "
        "but the stirring is left out.");
    return fresh;
  }
  auto present = std::make_shared<Simulation>(water);
  present->dropScript();
  Experiment experiment(present, water.lastFrame().frame, frames);
  experiment.goesOn = true;
  if (std::ranges::any_of(varied, &Setting::steersWater)) {
    experiment.notes.emplace_back(
        "All go on from the water in the window, with its walls and its stirring. The command that "
        "reproduces this has each one's physics from the start of the replay.");
  }
  return experiment;
}

// A replay holds all settings but the threads; points hold none. Tune has no `frames`.
LabSetUp setUpFor(const std::shared_ptr<const Workload>& workload,
                  std::span<const Setting* const> varied, std::uint64_t frames,
                  const char* command) {
  const Simulation* const water = workload->water();
  LabSetUp setUp{water != nullptr ? experimentOnWater(*water, varied, frames)
                                  : Experiment(workload, 0, frames),
                 {{}, std::nullopt, {"sphlab", command, workload->name()}}};
  if (frames > 0) setUp.addWords("--frames", std::to_string(frames));
  Settings saved = workload->settings();
  saved.threads = 0;
  if (water != nullptr) {
    setUp.outcome.replay = setUp.experiment.workload->water()->asReplay();
  } else {
    const std::string& columns = dynamic_cast<const StaticPoints&>(*workload).set().columns;
    if (!columns.empty()) setUp.addWords("--columns", columns);
    setUp.addWords("--radius", radiusSetting().format(saved.radius));
    saved.search = {};
  }
  for (const std::string& assignment : differencesFrom(saved, workload->settings()))
    setUp.addWords("--set", assignment);
  return setUp;
}

void fillUp(LabSetUp& setUp, const Job& job) {
  setUp.experiment = filledUp(setUp.experiment, job.part(0, 0.05));
  setUp.addWords("--skip", std::to_string(setUp.experiment.skip));
}

}  // namespace

LabOutcome compareInLab(const std::shared_ptr<const Workload>& workload, const Settings& a,
                        double aFrameMs, const std::string& renderer, const Job& job) {
  const Settings& b = workload->settings();
  // As many frames as the slower side takes about this long for. B may never have run.
  constexpr double kSeconds = 0.25;
  const double bFrameMs = runTrial(*workload, b, {.frames = 1}, kSeconds, job).frameMs();
  const auto frames = static_cast<std::uint64_t>(
      std::clamp(1000 * kSeconds / std::max({0.01, aFrameMs, bFrameMs}), 1.0, 60.0));
  std::vector<const Setting*> varied;
  std::ranges::transform(assignmentsBetween(b, a), std::back_inserter(varied),
                         &Assignment::setting);
  LabSetUp setUp = setUpFor(workload, varied, frames, "compare");
  fillUp(setUp, job);
  setUp.outcome.report =
      reportOn(compare(setUp.experiment, a, b, job.part(0.05, 1)), workload->name(), renderer);
  // Both sides name what differs, since the replay may have started with either value.
  for (const std::string& assignment : differencesFrom(b, a)) setUp.addWords("--a", assignment);
  for (const std::string& assignment : differencesFrom(a, b)) setUp.addWords("--b", assignment);
  return setUp.outcome;
}

LabOutcome sweepInLab(const std::shared_ptr<const Workload>& workload,
                      const std::vector<std::string>& axes, const Job& job) {
  std::vector<SweepAxis> parsed(axes.size());
  std::ranges::transform(axes, parsed.begin(), parseSweepAxis);
  std::vector<const Setting*> varied(axes.size());
  std::ranges::transform(parsed, varied.begin(), &SweepAxis::setting);
  LabSetUp setUp = setUpFor(workload, varied, 3, "sweep");
  fillUp(setUp, job);
  setUp.outcome.report =
      reportOn(sweep(setUp.experiment, parsed, job.part(0.05, 1)), setUp.experiment);
  for (std::string axis : axes) {
    std::erase(axis, ' ');
    setUp.addWords("--vary", axis);
  }
  return setUp.outcome;
}

LabOutcome autoTuneInLab(const std::shared_ptr<const Workload>& workload, const Job& job) {
  LabSetUp setUp = setUpFor(workload, {}, 0, "tune");
  fillUp(setUp, job);
  const Tuning result = tune(setUp.experiment, kUsualTuneSeconds, 0, job.part(0.05, 1));
  setUp.outcome.report = reportOn(result, setUp.experiment);
  if (result.gains()) setUp.outcome.proposal = searchAssignmentsOf(result.best());
  return setUp.outcome;
}

}  // namespace sphlab
