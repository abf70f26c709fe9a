#pragma once

#include <array>

#include "experiments/experiment.h"
#include "experiments/timed_frames.h"
#include "experiments/verdict.h"

namespace sphlab {

struct Comparison {
  std::array<TimedFrames, 2> sides;  // A and B, each with the frames of all repeats.
  std::array<std::string, 2> checksums;
  bool sameWorkload = false;
  bool onlySearchDiffers = false;
  Verdict search;  // Build plus query.
  Verdict frame;
  std::vector<std::string> notes;  // The workload's, and those on settings that have no effect.

  const Verdict& verdict() const { return onlySearchDiffers ? search : frame; }
};

// Runs the workload kRepeats times on each side, after a warm-up. The sides take turns frame by
// frame, so that whatever else the machine does falls on both.
Comparison compare(const Experiment& experiment, Settings a, Settings b, const Job& job);

}  // namespace sphlab
