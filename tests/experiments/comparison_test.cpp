// Verdicts, comparisons and auto-tune.
#include "experiments/comparison.h"

#include <gmock/gmock.h>

#include <random>

#include "experiments/auto_tune.h"
#include "experiments/reports/report.h"
#include "support/helpers.h"
#include "support/workloads.h"

namespace sphlab::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using Ratios = std::array<double, kRepeats>;

TEST(Verdict, IsTheGeometricMeanWithStudentsInterval) {
  // The logarithms are 1 ± 0.1, so their standard error is 0.1 / sqrt(7).
  Ratios ratios{};
  for (std::size_t k = 0; k < kRepeats; ++k) ratios[k] = std::exp(k % 2 == 0 ? 0.9 : 1.1);
  const Verdict verdict = judge(ratios);
  EXPECT_EQ(verdict.key(), "a_faster");
  EXPECT_NEAR(std::log(verdict.ratio), 1, 1e-12);
  EXPECT_NEAR(std::log(verdict.low), 0.86773, 1e-5);
  EXPECT_NEAR(std::log(verdict.high), 1.13227, 1e-5);
}

TEST(Verdict, UnderTwoPercentIsNoDifferenceHoweverCertain) {
  for (const auto& [ratio, key] : {std::pair(1.019, "no_difference"),
                                   {0.981, "no_difference"},
                                   {1.021, "a_faster"},
                                   {0.979, "b_faster"}}) {
    Ratios ratios{};
    ratios.fill(ratio);
    EXPECT_EQ(judge(ratios).key(), key) << ratio;
  }
}

TEST(Verdict, NoiseAloneIsADifferenceAboutOnceInAHundred) {
  std::mt19937 random(1);
  std::lognormal_distribution<double> noise(0, 0.2);
  int falseAlarms = 0;
  for (int trial = 0; trial < 10000; ++trial) {
    Ratios ratios{};
    for (double& ratio : ratios) ratio = noise(random);
    falseAlarms += judge(ratios).kind == Verdict::Kind::kNoDifference ? 0 : 1;
  }
  EXPECT_NEAR(falseAlarms, 100, 35);
}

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
    EXPECT_GT(first.verdict().ratio, 1);
    EXPECT_THAT(reportOn(first, "", "").verdict, testing::ContainsRegex("A is .* as fast as B"));
    const Comparison second = compare(experiment, more, fewer, {kNeverCancel});
    EXPECT_EQ(second.verdict().key(), "b_faster");
    EXPECT_LT(second.verdict().ratio, 1);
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

TEST(AutoTune, ReplacesAHopelessTableAndKeepsTheMethod) {
  const Scene scene =
      sceneWith("pool", {"fluid.particles=4000", "search.table_size=1", "threads=1"});
  const Comparison result = autoTune(Simulation(scene), {kNeverCancel});
  EXPECT_EQ(result.sides[0].settings.search, scene.settings.search);
  EXPECT_EQ(result.sides[1].settings.search.method, scene.settings.search.method);
  EXPECT_GE(result.sides[1].settings.search.tableSizeFor(4000), 512U);
}

}  // namespace
}  // namespace sphlab::test
