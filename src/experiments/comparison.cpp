#include "experiments/comparison.h"

#include <algorithm>

#include <cmath>
#include <tuple>
#include "experiments/idle_settings.h"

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

// Returns B's time over A's, for the search and for the frame. Every repeat has its own copies of
// the workload, so that a lucky memory layout averages out.
std::pair<double, double> runRepeat(const Starts& starts, std::uint64_t frames, std::size_t repeat,
                                    Comparison& result, const Job& job) {
  std::array<std::unique_ptr<Workload>, 2> workloads;
  const auto takeTurns = [&](std::uint64_t turn, FunctionRef<void(std::size_t)> work) {
    for (const std::size_t side : {(repeat + turn) % 2, (repeat + turn + 1) % 2}) {
      withThreads(result.sides[side].settings.threads, [&] { work(side); });
    }
  };
  takeTurns(1, [&](std::size_t side) {
    Workload& workload = *(workloads[side] = starts[side]->copy());
    workload.setSearch(result.sides[side].settings.search);
    if (!workload.observe(job.cancel)) throw Cancelled();  // Its arrays grow here, untimed.
  });

  // Each repeat samples a later frame than the one before, and the last repeat the last frame.
  const std::uint64_t sampledFrame = (frames * (repeat + 1) - 1) / kRepeats;
  std::array<double, 2> searchMs{};
  std::array<double, 2> frameMs{};
  for (std::uint64_t frame = 0; frame < frames; ++frame) {
    job.onProgress(static_cast<double>(frame) / static_cast<double>(frames));
    takeTurns(frame, [&](std::size_t side) {
      const FrameRecord& record =
          result.sides[side].frames.emplace_back(finishFrame(*workloads[side], job));
      searchMs[side] += record.buildMs + record.queryMs;
      frameMs[side] += record.frameMs;
    });
    if (frame != sampledFrame) continue;
    for (const std::size_t side : {0, 1})
      sampleStatistics(result.sides[side], workloads[side]->search());
  }
  for (const std::size_t side : {0, 1}) result.checksums[side] = workloads[side]->checksum();
  return {searchMs[1] / searchMs[0], frameMs[1] / frameMs[0]};
}

}  // namespace

Verdict judge(std::span<const double, kRepeats> ratios) {
  static_assert(kRepeats == 8);
  constexpr double kStudentT = 3.4995;  // Two-sided 99%, with 7 degrees of freedom.
  constexpr double kCount = kRepeats;
  double mean = 0;
  for (const double ratio : ratios) mean += std::log(ratio) / kCount;
  double variance = 0;
  for (const double ratio : ratios) variance += std::pow(std::log(ratio) - mean, 2) / (kCount - 1);
  const double margin = kStudentT * std::sqrt(variance / kCount);

  Verdict verdict{Verdict::Kind::kNoDifference, std::exp(mean), std::exp(mean - margin),
                  std::exp(mean + margin)};
  if (verdict.low > 1 && verdict.ratio >= 1 + kLeastDifference)
    verdict.kind = Verdict::Kind::kAFaster;
  if (verdict.high < 1 && verdict.ratio <= 1 - kLeastDifference)
    verdict.kind = Verdict::Kind::kBFaster;
  return verdict;
}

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

  std::array<double, kRepeats> searchRatios{};
  std::array<double, kRepeats> frameRatios{};
  for (std::size_t repeat = 0; repeat < kRepeats; ++repeat) {
    std::tie(searchRatios[repeat], frameRatios[repeat]) = runRepeat(
        starts, experiment.frames, repeat, result, job.part(0.1, 1).nthPart(repeat, kRepeats));
  }
  result.search = judge(searchRatios);
  result.frame = judge(frameRatios);
  return result;
}

}  // namespace sphlab
