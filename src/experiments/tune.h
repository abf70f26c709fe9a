#pragma once

#include <array>
#include <optional>

#include "experiments/judging.h"
#include "experiments/trial.h"

namespace sphlab {

inline constexpr double kUsualTuneSeconds = 10;

struct TunedCase {
  Settings settings;                  // Without idle ones.
  std::vector<double> searchMs = {};  // Of each of its trials in the races.
  bool isLowerBound = true;           // Not one search finished in time.
  double spentSeconds = 0;
  std::string error = {};  // Why it could not run.

  double typicalMs() const;
};

// The settings given, as A, against the winner of the races, as B, on fresh timings. So the gain is
// not flattered by having picked the luckiest of many.
struct Confirmation {
  Settings winner;
  std::array<std::vector<Timing>, 2> rounds = {};
  Estimate ratio = {};   // B's time over A's.
  bool isBound = false;  // A was too slow to finish a search, so the true ratio is lower.
  std::array<std::optional<SearchStatistics>, 2> statistics = {};
};

struct Tuning {
  Settings given;
  std::size_t particles = 0;
  std::uint64_t skip = 0;             // The frames before the water that was timed.
  std::vector<TunedCase> tried = {};  // Fastest first.
  // Absent if the settings given won the races, or if the time ran out.
  std::optional<Confirmation> confirmation = std::nullopt;
  bool ranOutOfTime = false;  // Before there was a verdict.
  bool isThorough = false;    // There was time to try every value of every setting.

  // The whole interval must clear kLeastDifference, since the races favor cases near that edge.
  bool gains() const { return confirmation && confirmation->ratio.high <= 1 - kLeastDifference; }
  const Settings& best() const { return gains() ? confirmation->winner : given; }
  Estimate ratio() const { return gains() ? confirmation->ratio : Estimate{}; }
};

// The method, hash, cell size and table size, and whatever else that search reads.
std::vector<Assignment> searchAssignmentsOf(const Settings& settings);

// Looks for the search that is fastest on the experiment's workload, in about `seconds` after its
// skipped frames. Water first moves on toward frame `leadIn`, for up to a fifth of that time.
// Throws InputError if there are no particles, or if the settings given cannot run.
Tuning tune(const Experiment& experiment, double seconds, std::uint64_t leadIn, const Job& job);

}  // namespace sphlab
