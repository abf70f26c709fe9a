#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiments/judging.h"
#include "experiments/trial.h"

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
  std::vector<Timing> rounds;
  // Over the rounds. Where not one frame finished, its steps are scaled up.
  Estimate searchMs;  // The build plus query of one step.
  Estimate frameMs;
  double stepMs = 0;      // 0 if not one finished.
  bool cutShort = false;  // It ran out of time, and has fewer steps than the others.
  // It ran out of time before one measurement was complete, so its true time is longer.
  bool isLowerBound = false;
  std::string error;  // Why it could not run at all.
  // As timing starts. Only for a method with cells, in a sweep of a search setting.
  std::optional<SearchCounts> counts;

  bool isMeasured() const { return error.empty() && !isLowerBound; }
};

struct Sweep {
  std::vector<SweepAxis> axes;
  std::vector<SweepCase> cases;  // The first axis varies fastest.
  bool onlySearchDiffers = false;

  // What the cases are ranked by.
  Estimate SweepCase::*measure() const {
    return onlySearchDiffers ? &SweepCase::searchMs : &SweepCase::frameMs;
  }

  // With `fastest` as A. It allows for every other case being held against that one too.
  Verdict against(const SweepCase& fastest, const SweepCase& each) const;

  // The fastest case, and then those that cannot be told from it, or do the same work as one that
  // cannot. The truly fastest is among them 99 times in 100. Empty if none was measured. With
  // `column`, among the cases that have that value of the first axis, counting from 0.
  std::vector<const SweepCase*> leaders(std::optional<std::size_t> column = std::nullopt) const;
};

inline constexpr std::size_t kSweepRounds = 12;
inline constexpr double kSweepCaseSeconds = 2;

// Tries every combination of one or two axes. A case gets `caseSeconds` a round. One that needs
// more sits out the remaining rounds once it is plainly slower. Throws InputError.
Sweep sweep(const Experiment& experiment, std::vector<SweepAxis> axes, const Job& job,
            double caseSeconds = kSweepCaseSeconds);

}  // namespace sphlab
