#include "experiments/experiment.h"

#include <fmt/format.h>

#include <cmath>

#include "core/error.h"

namespace sphlab {
namespace {

// The experiment's workload with the water of `settings`.
std::unique_ptr<Workload> workloadWith(const Experiment& experiment, const Settings& settings) {
  if (isSameWater(settings, experiment.settings)) return experiment.workload->copy();
  const std::vector<Assignment> changes = assignmentsBetween(experiment.settings, settings);
  if (!experiment.goesOn ||
      std::ranges::any_of(changes, [](const Assignment& each) { return each.setting->restarts(); }))
    return experiment.workload->restarted(settings);
  std::unique_ptr<Workload> workload = experiment.workload->copy();
  for (const Assignment& change : changes) workload->assign(change);
  return workload;
}

}  // namespace

std::shared_ptr<const Workload> startOf(const Experiment& experiment, const Settings& settings,
                                        const Job& job) {
  const std::unique_ptr<Workload> workload = workloadWith(experiment, settings);
  workload->setSearch({});  // Any search gives the same water, so take a quick one.
  withThreads(experiment.settings.threads, [&] {
    while (workload->lastFrame().frame < experiment.skip) {
      job.onProgress(static_cast<double>(workload->lastFrame().frame) /
                     static_cast<double>(experiment.skip));
      finishFrame(*workload, job);
    }
  });
  return workload->copy();  // Without the working arrays.
}

void holdAgainstReplay(Experiment& experiment, const Setting& setting) {
  const Simulation* const water = experiment.workload->water();
  if (water == nullptr || !water->scene().script) return;
  Scene scene = water->scene();
  auto script = std::make_shared<Script>(*scene.script);
  if (std::erase_if(script->commands,
                    [&](const TimedCommand& each) { return each.assigns(setting); }) == 0)
    return;
  scene.script = std::move(script);
  experiment.workload = std::make_shared<Simulation>(scene);
  experiment.notes.push_back(
      fmt::format("The replay's own changes of {} are left out.", setting.key));
}

void requireApplicable(const Experiment& experiment, const Setting& setting) {
  if (setting.changesWater() && experiment.workload->water() == nullptr)
    throw InputError(fmt::format("{} does not apply to points from a file", setting.key));
}

Experiment filledUp(Experiment experiment, const Job& job) {
  const Simulation* const water = experiment.workload->water();
  if (water == nullptr || water->state().emitters.empty()) return experiment;
  const double lastStart = std::ranges::max(water->state().emitters, {}, &Emitter::start).start;
  const auto framesInSecond = static_cast<std::uint64_t>(std::lround(1 / kFrameSeconds));
  experiment.workload = startOf(experiment, experiment.settings, job.part(0, 0));
  const std::unique_ptr<Workload> ahead = experiment.workload->copy();
  bool isFull = false;
  withThreads(experiment.settings.threads, [&] {
    for (std::uint64_t second = 0; second < kMostFillSeconds; ++second) {
      job.onProgress(static_cast<double>(second) / kMostFillSeconds);
      for (std::uint64_t frame = 0; frame < framesInSecond; ++frame) finishFrame(*ahead, job);
      isFull =
          experiment.workload->water()->seconds() >= lastStart &&
          100 * ahead->cloud().points.size() < 101 * experiment.workload->cloud().points.size();
      if (isFull) break;
      experiment.workload = ahead->copy();
      experiment.skip += framesInSecond;
    }
  });
  experiment.notes.push_back(fmt::format(
      "The scene fills up, so timing starts at {:.1f} s (--skip {}), {}.",
      static_cast<double>(experiment.skip) * kFrameSeconds, experiment.skip,
      isFull ? "when it has its water" : "the longest wait, although it is not yet full"));
  return experiment;
}

const FrameRecord& finishFrame(Workload& workload, const Job& job) {
  for (bool isDone = false; !isDone;) {
    isDone = workload.step(job.cancel);
    if (job.cancel) throw Cancelled();
  }
  return workload.lastFrame();
}

}  // namespace sphlab
