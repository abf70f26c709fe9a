#pragma once

#include <string>
#include <vector>

#include "analysis/workload.h"

namespace sphlab {

struct SweepAxis {
  const Setting* setting;
  std::vector<double> values;
};

// Reads "key=v1,v2,...". Throws InputError.
SweepAxis parseSweepAxis(std::string_view text);

struct SweepCase {
  std::vector<Assignment> assignments;  // One for each axis.
  std::size_t particles = 0;
  // Medians over the steps of all rounds. A frame's time would also grow with its number of steps.
  double searchMs = 0;  // One build plus query.
  double stepMs = 0;
  bool cutShort = false;      // It ran out of time, and has fewer steps than the others.
  bool isLowerBound = false;  // Not even one search finished; searchMs is how long it was given.
  std::string error;          // Why it could not run at all.

  bool isMeasured() const { return error.empty() && !isLowerBound; }
};

struct Sweep {
  std::vector<SweepAxis> axes;
  std::vector<SweepCase> cases;  // The first axis varies fastest.

  const SweepCase* fastest() const;  // Null if none was measured.
};

inline constexpr std::size_t kSweepRounds = 5;
inline constexpr double kSweepCaseSeconds = 2;

// Tries every combination of one or two axes, in rounds of shuffled order so that a slow spell of
// the machine does not fall on one case or one row. A case gets `caseSeconds` a round. Throws
// InputError.
Sweep sweep(const Workload& workload, std::vector<SweepAxis> axes, const Job& job,
            double caseSeconds = kSweepCaseSeconds);

}  // namespace sphlab
