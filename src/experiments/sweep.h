#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiments/experiment.h"

namespace sphlab {

struct SweepAxis {
  const Setting* setting;
  std::vector<double> values;
};

// Reads "key=v1,v2,...". Throws InputError.
SweepAxis parseSweepAxis(std::string_view text);

struct SweepCase {
  std::vector<Assignment> assignments;  // One for each axis.
  Settings effective;         // Without idle settings: cases that share them do the same work.
  std::size_t particles = 0;  // As timing starts.
  // Medians over the frames of all rounds. Where not one frame finished, its steps are scaled up.
  double searchMs = 0;  // The build plus query of one step.
  double stepMs = 0;    // 0 if not one finished.
  double frameMs = 0;
  bool cutShort = false;  // It ran out of time, and has fewer steps than the others.
  // It ran out of time before one measurement was complete, so its true time is longer.
  bool isLowerBound = false;
  std::string error;  // Why it could not run at all.

  bool isMeasured() const { return error.empty() && !isLowerBound; }
};

struct Sweep {
  std::vector<SweepAxis> axes;
  std::vector<SweepCase> cases;  // The first axis varies fastest.
  bool onlySearchDiffers = false;

  // What the cases are ranked by.
  double SweepCase::*measure() const {
    return onlySearchDiffers ? &SweepCase::searchMs : &SweepCase::frameMs;
  }

  // The fastest case, and then those that cannot be told from it: their time is within
  // kLeastDifference, or they do the same work as one whose time is. Empty if none was measured.
  // With `column`, among the cases that have that value of the first axis, counting from 0.
  std::vector<const SweepCase*> leaders(std::optional<std::size_t> column = std::nullopt) const;
};

inline constexpr std::size_t kSweepRounds = 5;
inline constexpr double kSweepCaseSeconds = 2;

// Tries every combination of one or two axes, in rounds of shuffled order so that a slow spell of
// the machine does not fall on one case or one row. A case gets `caseSeconds` a round. Throws
// InputError.
Sweep sweep(const Experiment& experiment, std::vector<SweepAxis> axes, const Job& job,
            double caseSeconds = kSweepCaseSeconds);

}  // namespace sphlab
