#include "experiments/comparison.h"

#include <algorithm>
#include <optional>

#include "experiments/idle_settings.h"
#include "experiments/trial.h"

namespace sphlab {
namespace {

using Starts = std::array<std::shared_ptr<const Workload>, 2>;

// Replaces the side's statistics, except that the candidates add up to a mean of kRepeats samples.
void sampleStatistics(TimedFrames& side, const NeighborSearch& search) {
  CandidateStatistics mean = side.statistics ? side.statistics->candidates : CandidateStatistics{};
  SearchStatistics now = describeSearch(search);
  for (const auto member : {&CandidateStatistics::neighbors, &CandidateStatistics::tooFar,
                            &CandidateStatistics::collisions, &CandidateStatistics::cellsVisited})
    mean.*member += now.candidates.*member / kRepeats;
  now.candidates = mean;
  side.statistics = std::move(now);
}

std::array<Timing, 2> runRepeat(const Starts& starts, std::uint64_t frames, std::size_t repeat,
                                Comparison& result, const Job& job) {
  std::array<std::optional<Trial>, 2> trials;
  const auto takeTurns = [&](std::uint64_t turn, FunctionRef<void(std::size_t)> work) {
    for (const std::size_t side : turnOrder(2, repeat + turn)) {
      withThreads(result.sides[side].settings.threads, [&] { work(side); });
      if (job.cancel) throw Cancelled();
    }
  };
  takeTurns(1, [&](std::size_t side) {
    trials[side].emplace(*starts[side], result.sides[side].settings.search, job.timer, job.cancel);
  });

  // Each repeat samples a later frame than the one before, and the last repeat the last frame.
  const std::uint64_t sampledFrame = (frames * (repeat + 1) - 1) / kRepeats;
  for (std::uint64_t frame = 0; frame < frames; ++frame) {
    job.onProgress(static_cast<double>(frame) / static_cast<double>(frames));
    takeTurns(frame, [&](std::size_t side) { trials[side]->runTo({.frames = frame + 1}); });
    for (const std::size_t side : {0, 1}) {
      const Workload& workload = trials[side]->workload();
      result.sides[side].frames.push_back(workload.lastFrame());
      if (frame == sampledFrame) sampleStatistics(result.sides[side], workload.search());
    }
  }
  for (const std::size_t side : {0, 1})
    result.checksums[side] = trials[side]->workload().checksum();
  return {trials[0]->timing(), trials[1]->timing()};
}

}  // namespace

Comparison compare(const Experiment& experiment, Settings a, Settings b, const Job& job) {
  for (Settings* side : {&a, &b}) side->threads = grantedThreads(side->threads);
  Comparison result;
  result.sides = {TimedFrames{"A", a}, TimedFrames{"B", b}};
  result.sameWorkload = isSameWater(withoutIdleSettings(a, *experiment.workload),
                                    withoutIdleSettings(b, *experiment.workload));
  result.onlySearchDiffers = differOnlyInSearch(a, b);
  result.notes = idleSettingNotes(std::array{a, b}, *experiment.workload);
  result.notes.insert(result.notes.end(), experiment.notes.begin(), experiment.notes.end());

  Starts starts{startOf(experiment, a, job.part(0, 0.04))};
  starts[1] = isSameWater(a, b) ? starts[0] : startOf(experiment, b, job.part(0.04, 0.08));

  Comparison warmUp = result;
  runRepeat(starts, std::min<std::uint64_t>(experiment.frames, 10), 0, warmUp, job.part(0.08, 0.1));

  std::array<std::vector<Timing>, 2> rounds;
  for (std::size_t repeat = 0; repeat < kRepeats; ++repeat) {
    const std::array<Timing, 2> timings = runRepeat(starts, experiment.frames, repeat, result,
                                                    job.part(0.1, 1).nthPart(repeat, kRepeats));
    for (const std::size_t side : {0, 1}) rounds[side].push_back(timings[side]);
  }
  const auto judgeBy = [&](FunctionRef<double(const Timing&)> figureOf) {
    return judge(figuresOf(rounds[0], figureOf), figuresOf(rounds[1], figureOf));
  };
  // By the sums, since one side may take more steps.
  result.search = judgeBy([](const Timing& each) { return each.buildMs + each.queryMs; });
  result.frame = judgeBy([](const Timing& each) { return each.wholeMs; });
  return result;
}

}  // namespace sphlab
