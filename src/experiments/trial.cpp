#include "experiments/trial.h"

#include <algorithm>

namespace sphlab {

std::vector<double> figuresOf(std::span<const Timing> rounds,
                              FunctionRef<double(const Timing&)> figureOf) {
  std::vector<double> figures(rounds.size());
  std::ranges::transform(rounds, figures.begin(), figureOf);
  return figures;
}

Trial::Trial(const Workload& start, const SearchSettings& search, const Timer& timer,
             const std::atomic<bool>& stop)
    : workload_(start.copy()), stop_(stop) {
  workload_->setSearch(search);
  const double began = timer.seconds();
  timing_.isWarm = workload_->observe(stop);
  timing_.warmUpMs = 1000 * (timer.seconds() - began);
  wholeFrames_ = timing_;
}

void Trial::runTo(TrialLength length) {
  const auto isLongEnough = [&] {
    return wholeFrames_.frames >= static_cast<double>(length.frames) ||
           timing_.steps >= length.steps;
  };
  while (!isLongEnough() && !stop_) {
    const bool endedFrame = workload_->step(stop_);
    const FrameRecord& frame = endedFrame ? workload_->lastFrame() : workload_->frameSoFar();
    if (stop_ && (frame.mixed || frame.steps == 0)) break;  // The search was cut short.
    timing_ = wholeFrames_;
    timing_.steps += static_cast<std::uint64_t>(frame.steps);
    timing_.frames += endedFrame ? 1 : workload_->water()->state().time.inFrame;
    timing_.buildMs += frame.buildMs;
    timing_.queryMs += frame.queryMs;
    timing_.wholeMs += frame.frameMs;
    if (endedFrame) wholeFrames_ = timing_;
  }
  timing_.cutShort = !isLongEnough();
}

Timing runTrial(const Workload& start, const Settings& settings, TrialLength length, double seconds,
                const Job& job) {
  Timing timing;
  job.timer.limit(seconds, job.cancel, [&](const std::atomic<bool>& stop) {
    withThreads(settings.threads, [&] {
      Trial trial(start, settings.search, job.timer, stop);
      trial.runTo(length);
      timing = trial.timing();
    });
  });
  if (job.cancel) throw Cancelled();
  return timing;
}

SearchCounts countSearch(const Workload& start, const Settings& settings, const Job& job) {
  SearchCounts counts;
  withThreads(settings.threads, [&] {
    NeighborSearch search;
    if (!search.update(start.cloud(), settings.search, job.cancel)) throw Cancelled();
    counts = {describeSearch(search), search.layout(),
              search.layout().grid.width() / search.radius()};
  });
  return counts;
}

}  // namespace sphlab
