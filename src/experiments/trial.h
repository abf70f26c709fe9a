// How Compare, Sweep and Tune measure.
#pragma once

#include <limits>
#include <vector>

#include "experiments/experiment.h"
#include "search/inspect/hash_statistics.h"

namespace sphlab {

// What one trial took.
struct Timing {
  double warmUpMs = 0;  // Of the first search, or of as much of it as there was time for.
  bool isWarm = false;  // That search finished.
  bool cutShort = false;
  std::uint64_t steps = 0;
  double frames = 0;  // With the share of an unfinished one.
  // Sums over the steps.
  double buildMs = 0;
  double queryMs = 0;
  double wholeMs = 0;

  // Means. Without a step, the warm-up stands in for a search and a frame.
  double searchMs() const { return steps > 0 ? perStep(buildMs + queryMs) : warmUpMs; }
  double frameMs() const { return steps > 0 ? wholeMs / frames : warmUpMs; }
  double perStep(double sum) const { return steps > 0 ? sum / static_cast<double>(steps) : 0; }
};

// One figure of each round.
std::vector<double> figuresOf(std::span<const Timing> rounds,
                              FunctionRef<double(const Timing&)> figureOf);

// A trial ends at whichever of these it reaches first.
struct TrialLength {
  std::uint64_t frames = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t steps = std::numeric_limits<std::uint64_t>::max();
};

// One case in one round. It has its own copy of the workload, so that a lucky memory layout
// averages out. It runs on the caller's team, until `stop` is set at the latest.
class Trial {
 public:
  // Warms up with one search, in which the arrays grow. `start` is between two frames.
  Trial(const Workload& start, const SearchSettings& search, const Timer& timer,
        const std::atomic<bool>& stop);

  // Goes on until it has that length in all.
  void runTo(TrialLength length);

  const Workload& workload() const { return *workload_; }
  const Timing& timing() const { return timing_; }

 private:
  std::unique_ptr<Workload> workload_;
  const std::atomic<bool>& stop_;
  Timing timing_;
  Timing wholeFrames_;  // As the last frame ended.
};

// A whole trial on a team of its own, within about `seconds`. Throws what the search throws.
Timing runTrial(const Workload& start, const Settings& settings, TrialLength length, double seconds,
                const Job& job);

struct SearchCounts {
  SearchStatistics statistics;
  HashLayout layout;
  double cellSize = 1;  // In radii.
};

// Of one search, apart from any trial, so that counting disturbs no timing.
SearchCounts countSearch(const Workload& start, const Settings& settings, const Job& job);

}  // namespace sphlab
