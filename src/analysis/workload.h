// The work that an experiment measures, and how a long experiment reports and is stopped.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "sim/simulation.h"

namespace sphlab {

struct Workload {
  Scene scene;               // Water, a replay, or still points.
  std::uint64_t skip = 0;    // Frames that run first, untimed.
  std::uint64_t frames = 1;  // Timed.
  // The scene after `skip` frames, if someone already has it.
  std::shared_ptr<const Simulation> start = nullptr;
  std::vector<std::string> notes = {};  // For the report of an experiment on it.
};

struct Job {
  const std::atomic<bool>& cancel;
  std::function<void(double)> onProgress = [](double) {};  // 0 to 1.

  // The stretch of this job from `from` to `to`.
  Job part(double from, double to) const {
    return {cancel, [*this, from, to](double done) { onProgress(from + done * (to - from)); }};
  }
};

// Thrown by whatever takes a Job, once that is cancelled.
struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("cancelled") {}
};

// Whether two settings give the same particles the same motion.
inline bool isSameWater(const Settings& a, const Settings& b) {
  return a.fluid == b.fluid && a.radius == b.radius;
}

// The simulation where the timed frames begin, for the water of `settings`.
std::shared_ptr<const Simulation> startOf(const Workload& workload, const Settings& settings,
                                          const Job& job);

inline constexpr std::uint64_t kMostFillSeconds = 30;  // Simulated.

// For a scene with emitters, moves `skip` and `start` on until it has its water: to the first
// second in which the count grows by under 1%, or by kMostFillSeconds. Adds a note that says which.
// Any other workload comes back as it is.
Workload filledUp(Workload workload, const Job& job);

// To the end of the frame that is under way, or of the next. On the caller's team.
const FrameRecord& finishFrame(Simulation& simulation, const Job& job);

}  // namespace sphlab
