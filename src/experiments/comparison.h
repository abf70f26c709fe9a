#pragma once

#include <array>

#include "experiments/experiment.h"
#include "experiments/judging.h"
#include "experiments/timed_frames.h"

namespace sphlab {

inline constexpr std::size_t kRepeats = 8;  // A comparison's rounds.

struct Comparison {
  std::array<TimedFrames, 2> sides;  // A and B, each with the frames of all repeats.
  std::array<std::string, 2> checksums;
  bool sameWorkload = false;
  bool onlySearchDiffers = false;
  Verdict search;  // Build plus query.
  Verdict frame;
  std::vector<std::string> notes;  // The experiment's, and those on settings that have no effect.

  const Verdict& verdict() const { return onlySearchDiffers ? search : frame; }
};

// Runs the experiment kRepeats times on each side, after a warm-up. The sides take turns frame by
// frame, so that whatever else the machine does falls on both.
Comparison compare(const Experiment& experiment, Settings a, Settings b, const Job& job);

}  // namespace sphlab
