#include "experiments/sweep.h"

#include <gmock/gmock.h>

#include "experiments/reports/report.h"
#include "support/helpers.h"
#include "support/workloads.h"

namespace sphlab::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

Sweep sweepOver(const Experiment& experiment, const std::vector<std::string>& texts) {
  std::vector<SweepAxis> axes(texts.size());
  std::ranges::transform(texts, axes.begin(), parseSweepAxis);
  return sweep(experiment, axes, {kNeverCancel}, 60);
}

void setTimes(Sweep& result, const std::vector<double>& times) {
  for (std::size_t k = 0; k < times.size(); ++k) result.cases.at(k).*result.measure() = times[k];
}

TEST(Sweep, MeasuresEveryCombinationAndChartsIt) {
  const Sweep result =
      sweep(smallExperiment(),
            {parseSweepAxis("search.cell_size=1, 2,4"), parseSweepAxis("search.table_size=8,auto")},
            {kNeverCancel}, 60);
  ASSERT_EQ(result.cases.size(), 6U);
  EXPECT_EQ(result.cases[5].assignments[0].value, 4);
  EXPECT_EQ(result.cases[2].assignments[1].value, 8);
  for (const SweepCase& each : result.cases) EXPECT_GT(each.stepMs, each.searchMs);
  const Report report = reportOn(result, smallExperiment());
  EXPECT_EQ(report.charts.at(0).bars.size(), 6U);
  EXPECT_EQ(report.charts.at(1).series.size(), 2U);
}

TEST(Sweep, CutsAHopelessCaseShortAndChartsScalingLogLog) {
  Experiment experiment = smallExperiment();
  experiment.skip = 0;
  const Sweep result =
      sweep(experiment,
            {parseSweepAxis("search.method=brute"), parseSweepAxis("fluid.particles=10,1000000")},
            {kNeverCancel}, 0.5);
  EXPECT_TRUE(result.cases.at(0).isMeasured());
  EXPECT_TRUE(result.cases.at(1).cutShort && result.cases.at(1).isLowerBound);
  const Report report = reportOn(result, experiment);
  EXPECT_THAT(report.tables.at(0).rows.at(2).at(1), testing::MatchesRegex("> .* \\*"));
  EXPECT_TRUE(report.charts.at(0).x.logarithmic && report.charts.at(0).y.logarithmic);
}

TEST(Sweep, RefusesAxesThatMakeNoSense) {
  EXPECT_THAT(inputErrorOf([] { parseSweepAxis("search.cell_size"); }), HasSubstr("KEY=V1,V2"));
  EXPECT_THAT(inputErrorOf([] { parseSweepAxis("search.cell_size=1,9"); }), HasSubstr("0.25 to 8"));
  const SweepAxis threads = parseSweepAxis("threads=1");
  EXPECT_THAT(inputErrorOf([&] {
                sweep(smallExperiment(), {threads, threads}, {kNeverCancel});
              }),
              HasSubstr("independent"));
}

TEST(Sweep, TheCaseWithAHundredthOfTheWorkWins) {
  const Experiment points = sparsePoints();
  EXPECT_THAT(reportOn(sweepOver(points, {"search.method=brute,hash"}), points).verdict,
              testing::MatchesRegex("Fastest: search.method=hash, .* build plus query."));
  const Experiment water = smallExperiment();
  EXPECT_THAT(reportOn(sweepOver(water, {"fluid.pbf_steps=200,1,300"}), water).verdict,
              testing::MatchesRegex("Fastest: fluid.pbf_steps=1, .* the whole frame."));
}

TEST(Sweep, RanksByTheWholeFrameUnlessOnlyTheSearchDiffers) {
  for (const auto& [axis, winner] :
       {std::pair("search.cell_size=1,2", 0), {"threads=1,2", 1}, {"fluid.gravity=1,2", 1}}) {
    Sweep result = sweepOver(smallExperiment(), {axis});
    result.cases[0].searchMs = result.cases[1].frameMs = 1;
    result.cases[1].searchMs = result.cases[0].frameMs = 2;
    EXPECT_THAT(result.leaders(), testing::ElementsAre(&result.cases[winner])) << axis;
  }
}

TEST(Sweep, NamesNoWinnerWithinTwoPercent) {
  Sweep result = sweepOver(smallExperiment(), {"search.cell_size=1,2,3"});
  setTimes(result, {10.19, 10.21, 10});
  const Report tie = reportOn(result, smallExperiment());
  EXPECT_THAT(tie.verdict, StartsWith("No winner: 2 cases"));
  EXPECT_THAT(tie.notes, Contains("Tied: search.cell_size=1; search.cell_size=3."));
  setTimes(result, {10.21, 10.21, 10});
  EXPECT_THAT(reportOn(result, smallExperiment()).verdict,
              StartsWith("Fastest: search.cell_size=3"));
}

TEST(Sweep, ATieIsNoChangeOfLead) {
  Sweep result =
      sweepOver(smallExperiment(), {"fluid.particles=100,200,300", "search.method=hash,brute"});
  setTimes(result, {1.01, 2, 3, 1, 4, 9});
  const Report report = reportOn(result, smallExperiment());
  EXPECT_THAT(report.verdict, testing::ContainsRegex("largest size: .*=300, search.method=hash"));
  EXPECT_THAT(report.notes, Not(Contains(HasSubstr("leads at"))));
  setTimes(result, {1.5, 4, 3, 1, 4, 9});
  EXPECT_THAT(reportOn(result, smallExperiment()).notes,
              Contains(testing::MatchesRegex("brute leads at .* and hash at .*")));
}

TEST(Sweep, CasesThatDoTheSameWorkTieWhateverTheNoise) {
  Experiment experiment = smallExperiment();
  experiment.settings = settingsWith({"search.method=bvh"}, experiment.settings);
  Sweep result = sweepOver(experiment, {"search.hash=rows,sum,morton"});
  setTimes(result, {3, 1, 2});
  const Report report = reportOn(result, experiment);
  EXPECT_THAT(report.verdict, StartsWith("No winner: 3 cases do the same work"));
  EXPECT_THAT(report.notes,
              Contains("search.hash has no effect with search.method=bvh, which uses no hash."));
}

}  // namespace
}  // namespace sphlab::test
