#include "analysis/workload.h"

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

const FrameRecord& finishFrame(Simulation& simulation, const Job& job) {
  while (simulation.step(job.cancel) != Simulation::Progress::kFrameDone) {
    if (job.cancel) throw Cancelled();
  }
  return simulation.lastFrame();
}

}  // namespace sphlab
