#pragma once

#include <array>

#include <span>
#include "experiments/experiment.h"
#include "experiments/timed_frames.h"

namespace sphlab {

inline constexpr std::size_t kRepeats = 8;

struct Verdict {
  enum class Kind { kAFaster, kBFaster, kNoDifference };

  Kind kind = Kind::kNoDifference;
  // B's time over A's, and its 99% confidence interval.
  double ratio = 1;
  double low = 1;
  double high = 1;

  std::string_view key() const {
    return kind == Kind::kAFaster   ? "a_faster"
           : kind == Kind::kBFaster ? "b_faster"
                                    : "no_difference";
  }
};

// From one ratio for each repeat: Student's t on their logarithms. Repeats are the unit, because
// consecutive frames are correlated.
Verdict judge(std::span<const double, kRepeats> ratios);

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
