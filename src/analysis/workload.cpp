#include "analysis/workload.h"

#include <fmt/format.h>

#include <cmath>

namespace sphlab {

std::shared_ptr<const Simulation> startOf(const Workload& workload, const Settings& settings,
                                          const Job& job) {
  if (workload.start && isSameWater(settings, workload.scene.settings)) return workload.start;
  Scene scene = workload.scene;
  scene.settings = settings;
  scene.settings.search = {};  // Any search gives the same water, so take a quick one.
  auto simulation = std::make_shared<Simulation>(scene);
  withThreads(workload.scene.settings.threads, [&] {
    for (std::uint64_t frame = 0; frame < workload.skip; ++frame) {
      job.onProgress(static_cast<double>(frame) / static_cast<double>(workload.skip));
      finishFrame(*simulation, job);
    }
  });
  return simulation;
}

Workload filledUp(Workload workload, const Job& job) {
  if (workload.scene.emitters.empty() || workload.scene.isStill()) return workload;
  const auto framesInSecond = static_cast<std::uint64_t>(std::lround(1 / kFrameSeconds));
  workload.start = startOf(workload, workload.scene.settings, job.part(0, 0));
  Simulation ahead(*workload.start);
  ahead.setSearch({});
  bool isFull = false;
  withThreads(workload.scene.settings.threads, [&] {
    for (std::uint64_t second = 0; second < kMostFillSeconds; ++second) {
      job.onProgress(static_cast<double>(second) / kMostFillSeconds);
      for (std::uint64_t frame = 0; frame < framesInSecond; ++frame) finishFrame(ahead, job);
      isFull = 100 * ahead.fluid().count < 101 * workload.start->fluid().count;
      if (isFull) break;
      workload.start = std::make_shared<Simulation>(ahead);
      workload.skip += framesInSecond;
    }
  });
  workload.notes.push_back(fmt::format(
      "The scene fills up, so timing starts at {:.1f} s (--skip {}), {}.",
      workload.start->seconds(), workload.skip,
      isFull ? "when it has its water" : "the longest wait, although it is not yet full"));
  return workload;
}

const FrameRecord& finishFrame(Simulation& simulation, const Job& job) {
  while (simulation.step(job.cancel) != Simulation::Progress::kFrameDone) {
    if (job.cancel) throw Cancelled();
  }
  return simulation.lastFrame();
}

}  // namespace sphlab
