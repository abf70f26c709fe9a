// Verdicts, comparisons, sweeps and auto-tune.
#include "analysis/comparison.h"

#include <gmock/gmock.h>

#include <random>

#include "analysis/auto_tune.h"
#include "analysis/report.h"
#include "support/helpers.h"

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

Workload smallWorkload() {
  return {sceneWith("dam-break", {"fluid.particles=600", "threads=1"}), 5, 3};
}

Comparison compareWith(const std::string& change, const Job& job = {kNeverCancel}) {
  const Workload workload = smallWorkload();
  const Settings& a = workload.scene.settings;
  return compare(workload, a, settingsWith({change}, a), job);
}

TEST(Compare, BothSidesDoTheWorkOfAPlainRun) {
  const Comparison result = compareWith("search.table_size=2");
  Simulation plain(smallWorkload().scene);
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

TEST(Sweep, MeasuresEveryCombinationAndChartsIt) {
  const Sweep result =
      sweep(smallWorkload(),
            {parseSweepAxis("search.cell_size=1, 2,4"), parseSweepAxis("search.table_size=8,auto")},
            {kNeverCancel}, 60);
  ASSERT_EQ(result.cases.size(), 6U);
  EXPECT_EQ(result.cases[5].assignments[0].value, 4);
  EXPECT_EQ(result.cases[2].assignments[1].value, 8);
  for (const SweepCase& each : result.cases) EXPECT_GT(each.stepMs, each.searchMs);
  const Report report = reportOn(result, smallWorkload());
  EXPECT_EQ(report.charts.at(0).bars.size(), 6U);
  EXPECT_EQ(report.charts.at(1).series.size(), 2U);
}

TEST(Sweep, CutsAHopelessCaseShortAndChartsScalingLogLog) {
  Workload workload = smallWorkload();
  workload.skip = 0;
  const Sweep result =
      sweep(workload,
            {parseSweepAxis("search.method=brute"), parseSweepAxis("fluid.particles=10,1000000")},
            {kNeverCancel}, 0.5);
  EXPECT_TRUE(result.cases.at(0).isMeasured());
  EXPECT_TRUE(result.cases.at(1).cutShort && result.cases.at(1).isLowerBound);
  const Report report = reportOn(result, workload);
  EXPECT_THAT(report.tables.at(0).rows.at(2).at(1), testing::MatchesRegex("> .* \\*"));
  EXPECT_TRUE(report.charts.at(0).x.logarithmic && report.charts.at(0).y.logarithmic);
}

TEST(Sweep, RefusesAxesThatMakeNoSense) {
  EXPECT_THAT(inputErrorOf([] { parseSweepAxis("search.cell_size"); }), HasSubstr("KEY=V1,V2"));
  EXPECT_THAT(inputErrorOf([] { parseSweepAxis("search.cell_size=1,9"); }), HasSubstr("0.25 to 8"));
  const SweepAxis threads = parseSweepAxis("threads=1");
  EXPECT_THAT(inputErrorOf([&] {
                sweep(smallWorkload(), {threads, threads}, {kNeverCancel});
              }),
              HasSubstr("independent"));
}

TEST(AutoTune, ReplacesAHopelessTableAndKeepsTheMethod) {
  const Scene scene =
      sceneWith("pool", {"fluid.particles=4000", "search.table_size=1", "threads=1"});
  const Comparison result = autoTune(Simulation(scene), scene.settings, {kNeverCancel});
  EXPECT_EQ(result.sides[0].settings.search, scene.settings.search);
  EXPECT_EQ(result.sides[1].settings.search.method, scene.settings.search.method);
  EXPECT_GE(result.sides[1].settings.search.tableSizeFor(4000), 512U);
}

}  // namespace
}  // namespace sphlab::test
