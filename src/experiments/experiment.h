// What an experiment measures.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "experiments/job.h"
#include "world/simulation.h"

namespace sphlab {

struct Experiment {
  Experiment(std::shared_ptr<const Workload> start, std::uint64_t skipped, std::uint64_t timed)
      : workload(std::move(start)), settings(workload->settings()), skip(skipped), frames(timed) {}

  std::shared_ptr<const Workload> workload;  // Between two frames, and not past frame `skip`.
  Settings settings;                         // The base, which the sides or cases change.
  std::uint64_t skip;                        // The frames before the timed ones.
  std::uint64_t frames;                      // Timed.
  // Whether changed physics apply to the workload as it stands, instead of restarting it.
  bool goesOn = false;
  std::vector<std::string> notes;  // For the report.
};

// Whether two settings give the same particles the same motion.
inline bool isSameWater(const Settings& a, const Settings& b) {
  return a.fluid == b.fluid && a.radius == b.radius;
}

// Then an experiment judges by the search's time, and otherwise by the whole frame's.
inline bool differOnlyInSearch(const Settings& a, const Settings& b) {
  return isSameWater(a, b) && a.threads == b.threads;
}

// The workload where the timed frames begin, for the water of `settings`.
std::shared_ptr<const Workload> startOf(const Experiment& experiment, const Settings& settings,
                                        const Job& job);

// For a replay that has yet to start: leaves out its own changes of the setting, which would undo
// the experiment's, and adds a note if there were any.
void holdAgainstReplay(Experiment& experiment, const Setting& setting);

// Throws InputError if the workload has no such setting.
void requireApplicable(const Experiment& experiment, const Setting& setting);

inline constexpr std::uint64_t kMostFillSeconds = 30;  // Simulated.

// For a scene with emitters, moves `skip` and `workload` on until it has its water: to the first
// second in which the count grows by under 1%, or by kMostFillSeconds. Adds a note that says which.
// Any other comes back as it is.
Experiment filledUp(Experiment experiment, const Job& job);

// To the end of the frame that is under way, or of the next. On the caller's team.
const FrameRecord& finishFrame(Workload& workload, const Job& job);

}  // namespace sphlab
