#include "experiments/comparison.h"

#include <gmock/gmock.h>

#include "experiments/reports/report.h"
#include "experiments/staged_machine.h"
#include "support/helpers.h"
#include "support/workloads.h"

namespace sphlab::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

Comparison compareWith(const std::string& change, const Job& job = {kNeverCancel}) {
  const Experiment experiment = smallExperiment();
  const Settings& a = experiment.settings;
  return compare(experiment, a, settingsWith({change}, a), job);
}

TEST(Compare, BothSidesDoTheWorkOfAPlainRun) {
  const Comparison result = compareWith("search.table_size=2");
  Simulation plain(smallScene());
  for (int frame = 0; frame < 8; ++frame) plain.runFrame();
  EXPECT_THAT(result.checksums, testing::Each(plain.checksum()));
  EXPECT_EQ(&result.verdict(), &result.search);
  for (const auto& side : result.sides) {
    ASSERT_EQ(side.frames.size(), 3 * kRepeats);
    EXPECT_EQ(side.frames.front().frame, 6U);
  }
  EXPECT_GT(result.sides[1].statistics.value().candidates.collisions, 400);
}

TEST(Compare, JudgesTheWholeFrameUnlessOnlyTheSearchDiffers) {
  const Comparison threads = compareWith("threads=2");
  EXPECT_TRUE(threads.sameWorkload);
  EXPECT_EQ(&threads.verdict(), &threads.frame);

  const Comparison finer = compareWith("fluid.particles=700");
  EXPECT_FALSE(finer.sameWorkload);
  EXPECT_EQ(finer.sides[1].frames[0].particles, 700U);
  EXPECT_THAT(reportOn(finer, "", "").notes, Contains(HasSubstr("workloads differ")));
}

TEST(Compare, TheSideWithAHundredthOfTheWorkWins) {
  for (const auto& [experiment, quick, slow] :
       {std::tuple(sparsePoints(), "search.method=hash", "search.method=brute"),
        {smallExperiment(), "fluid.pbf_steps=1", "fluid.pbf_steps=200"}}) {
    SCOPED_TRACE(slow);
    const Settings fewer = settingsWith({quick}, experiment.settings);
    const Settings more = settingsWith({slow}, experiment.settings);
    const Comparison first = compare(experiment, fewer, more, {kNeverCancel});
    EXPECT_EQ(first.verdict().key(), "a_faster");
    EXPECT_GT(first.verdict().ratio.value, 1);
    EXPECT_THAT(reportOn(first, "", "").verdict, testing::ContainsRegex("A is .* as fast as B"));
    const Comparison second = compare(experiment, more, fewer, {kNeverCancel});
    EXPECT_EQ(second.verdict().key(), "b_faster");
    EXPECT_LT(second.verdict().ratio.value, 1);
    const Report report = reportOn(second, "", "");
    EXPECT_THAT(report.verdict, testing::ContainsRegex("B is .* as fast as A"));
    EXPECT_THAT(report.tables.at(1).opening,
                HasSubstr(experiment.workload->water() == nullptr
                              ? "candidates a particle: 19,999 in A"
                              : "steps a frame: 200 in A, against 1 in B"));
  }
}

TEST(Compare, SaysWhatAWindowHides) {
  Comparison result = compareWith("search.hash=sum");
  for (auto& side : result.sides) {
    for (FrameRecord& frame : side.frames) frame.frameMs = 5;
  }
  const Report report = reportOn(result, "", "llvmpipe (LLVM 15)");
  EXPECT_THAT(report.notes, Contains(HasSubstr("vsync")));
  EXPECT_THAT(report.notes, Contains(HasSubstr("in software")));
}

TEST(Compare, ReportsProgressAndCanBeCancelled) {
  std::atomic<bool> cancel = false;
  double reached = 0;
  const Job job{cancel, [&](double done) {
                  EXPECT_GE(done, reached);
                  reached = done;
                  cancel = done > 0.5;
                }};
  EXPECT_THROW(compareWith("search.hash=sum", job), Cancelled);
  EXPECT_NEAR(reached, 0.55, 0.05);
}

TEST(Compare, MeasuresAKnownRatioOnABusyMachine) {
  StagedMachine machine([](const SearchSettings& search) { return search.tableSize == 9 ? 2 : 1; },
                        kBusyMachine);
  const Experiment experiment = machine.experiment();
  const Settings slow = settingsWith({"search.table_size=9"}, experiment.settings);
  int covered = 0;
  for (int run = 0; run < 100; ++run) {
    const Estimate ratio =
        compare(experiment, experiment.settings, slow, machine.job()).search.ratio;
    covered += ratio.low < 2 && ratio.high > 2 ? 1 : 0;
  }
  EXPECT_GE(covered, 96);
}

}  // namespace
}  // namespace sphlab::test
