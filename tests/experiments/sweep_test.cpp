#include "experiments/sweep.h"

#include <gmock/gmock.h>

#include "experiments/reports/report.h"
#include "experiments/staged_machine.h"
#include "support/helpers.h"
#include "support/workloads.h"

namespace sphlab::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

Sweep sweepOver(const Experiment& experiment, const std::vector<std::string>& texts,
                const Job& job = {kNeverCancel}, double caseSeconds = 60) {
  std::vector<SweepAxis> axes(texts.size());
  std::ranges::transform(texts, axes.begin(), parseSweepAxis);
  return sweep(experiment, axes, job, caseSeconds);
}

// As if every round had taken just that long.
void setTimes(Sweep& result, const std::vector<double>& searchMs,
              const std::vector<double>& frameMs) {
  for (std::size_t k = 0; k < result.cases.size(); ++k) {
    SweepCase& each = result.cases[k];
    each.rounds.assign(
        kSweepRounds,
        {.steps = 1, .frames = 1, .queryMs = searchMs.at(k), .wholeMs = frameMs.at(k)});
    each.searchMs.value = searchMs[k];
    each.frameMs.value = frameMs[k];
  }
}

void setTimes(Sweep& result, const std::vector<double>& ms) {
  setTimes(result, ms, ms);
}

TEST(Sweep, MeasuresEveryCombinationAndChartsIt) {
  const Sweep result =
      sweep(smallExperiment(),
            {parseSweepAxis("search.cell_size=1, 2,4"), parseSweepAxis("search.table_size=8,auto")},
            {kNeverCancel}, 60);
  ASSERT_EQ(result.cases.size(), 6U);
  EXPECT_EQ(result.cases[5].assignments[0].value, 4);
  EXPECT_EQ(result.cases[2].assignments[1].value, 8);
  for (const SweepCase& each : result.cases) EXPECT_GT(each.stepMs, each.searchMs.value);
  const Report report = reportOn(result, smallExperiment());
  EXPECT_EQ(report.charts.at(0).bars.size(), 6U);
  EXPECT_EQ(report.charts.at(1).series.size(), 2U);
  const Estimate& last = result.cases[5].searchMs;
  EXPECT_LT(last.low, last.value);
  EXPECT_EQ(report.charts[1].series[1].intervals.at(2), glm::dvec2(last.low, last.high));
  for (const Chart& chart : report.charts)
    EXPECT_THAT(chart_title::kOfSweep, Contains(chart.title));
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
              testing::MatchesRegex("Fastest: search.method=hash, .* build plus query .*"));
  const Experiment water = smallExperiment();
  EXPECT_THAT(reportOn(sweepOver(water, {"fluid.pbf_steps=200,1,300"}), water).verdict,
              testing::MatchesRegex("Fastest: fluid.pbf_steps=1, .* the whole frame .*"));
}

TEST(Sweep, RanksByTheWholeFrameUnlessOnlyTheSearchDiffers) {
  for (const auto& [axis, winner] :
       {std::pair("search.cell_size=1,2", 0), {"threads=1,2", 1}, {"fluid.gravity=1,2", 1}}) {
    Sweep result = sweepOver(smallExperiment(), {axis});
    setTimes(result, {1, 2}, {2, 1});
    EXPECT_THAT(result.leaders(), testing::ElementsAre(&result.cases[winner])) << axis;
  }
}

TEST(Sweep, NamesNoWinnerWithinTwoPercent) {
  Sweep result = sweepOver(smallExperiment(), {"search.cell_size=1,2,3"});
  setTimes(result, {10.19, 10.21, 10});
  const Report tie = reportOn(result, smallExperiment());
  EXPECT_THAT(tie.verdict, StartsWith("No winner: 2 cases"));
  EXPECT_THAT(tie.verdict, testing::EndsWith("Tied: search.cell_size=1, 3."));
  setTimes(result, {10.21, 10.21, 10});
  EXPECT_THAT(reportOn(result, smallExperiment()).verdict,
              StartsWith("Fastest: search.cell_size=3"));
}

TEST(Sweep, NamesATieOfTwoSettingsRowByRow) {
  Sweep result =
      sweepOver(smallExperiment(), {"search.cell_size=1,2", "search.hash=rows,sum,morton"});
  setTimes(result, {1.01, 1, 2, 2, 2, 1});
  EXPECT_THAT(
      reportOn(result, smallExperiment()).verdict,
      testing::EndsWith("Tied: search.cell_size=1, 2 with search.hash=rows; 2 with morton."));
}

TEST(Sweep, OverEqualWorkNamesALoneWinnerFarLessThanOnceInTwenty) {
  for (const Noise& noise : {kQuietMachine, kBusyMachine}) {
    for (const auto& [axis, runs] : {std::pair("search.table_size=1,2", 400),
                                     {"search.table_size=1,2,3,4,5,6,7,8,9,10,11,12", 100}}) {
      StagedMachine machine(alwaysOneMs, noise);
      int winners = 0;
      int firstLeftOut = 0;
      for (int run = 0; run < runs; ++run) {
        const Sweep result = sweepOver(machine.experiment(), {axis}, machine.job());
        winners += result.leaders().size() == 1 ? 1 : 0;
        firstLeftOut += std::ranges::count(result.leaders(), result.cases.data()) == 0 ? 1 : 0;
      }
      EXPECT_LE(winners, runs / 40) << axis;
      EXPECT_LE(firstLeftOut, runs / 40) << axis;
    }
  }
}

TEST(Sweep, TellsATieFromItsLosersOnABusyMachine) {
  StagedMachine machine([](const SearchSettings& search) { return search.tableSize <= 2 ? 1 : 2; },
                        kBusyMachine);
  int right = 0;
  for (int run = 0; run < 100; ++run) {
    const Sweep result =
        sweepOver(machine.experiment(), {"search.table_size=1,2,3,4"}, machine.job());
    right += testing::Value(result.leaders(),
                            testing::UnorderedElementsAre(result.cases.data(), &result.cases[1]));
  }
  EXPECT_GE(right, 85);
}

TEST(Sweep, ASlowCaseGetsAnIntervalAndStopsOnceItHasLost) {
  StagedMachine machine([](const SearchSettings& search) { return search.tableSize; },
                        kQuietMachine);
  const Sweep result =
      sweepOver(machine.experiment(), {"search.table_size=300,301,900,5000"}, machine.job(), 1);
  std::vector<std::size_t> rounds;
  for (const SweepCase& each : result.cases) rounds.push_back(each.rounds.size());
  EXPECT_THAT(rounds, testing::ElementsAre(kSweepRounds, kSweepRounds, testing::AnyOf(3, 4), 1));
  EXPECT_TRUE(result.cases[0].cutShort && result.cases[3].isLowerBound);
  EXPECT_LT(result.cases[2].searchMs.low, 900);
  EXPECT_GT(result.cases[2].searchMs.high, 900);
  EXPECT_EQ(result.leaders().size(), 2U);
}

const Chart& chartCalled(std::string_view title, const Report& report) {
  return report.charts.at(std::ranges::find(report.charts, title, &Chart::title) -
                          report.charts.begin());
}

TEST(Sweep, DrawsAnIdealHashBesideTheTableAndExplainsTheWorstCase) {
  Experiment points = sparsePoints();
  points.settings =
      settingsWith({"search.multiplier_x=64", "search.multiplier_y=6400"}, points.settings);
  const Report report =
      reportOn(sweepOver(points, {"search.hash=muller,custom", "search.table_size=4096"}), points);
  EXPECT_THAT(report.notes,
              Contains(testing::ContainsRegex("custom.* times the collisions.* share a factor")));
  // Some 15,740 of the 200 x 200 cells are occupied, and multiples of 64 reach one slot in 64.
  const std::vector<Series>& slots = chartCalled(chart_title::kOccupiedSlots, report).series;
  ASSERT_EQ(slots.size(), 3U);
  for (const glm::dvec2 ideal : slots[2].points)
    EXPECT_NEAR(ideal.y, 100 * (1 - std::exp(-ideal.x)), 0.1);
  EXPECT_NEAR(slots[0].points.at(0).x, 15740.0 / 4096, 0.05);
  EXPECT_NEAR(slots[0].points[0].y, 100 * (1 - std::exp(-15740.0 / 4096)), 4);
  EXPECT_EQ(slots[1].points.at(0).y, 100.0 / 64);
  EXPECT_EQ(chartCalled(chart_title::kCollisions, report).series.at(1).points.at(0).y, 100);
}

TEST(Sweep, DrawsTheCandidatesThatTheoryGivesForEvenPoints) {
  const Experiment points = sparsePoints();
  const Report report =
      reportOn(sweepOver(points, {"search.cell_size=2,0.5,1", "search.method=grid,bvh"}), points);
  const std::vector<Series>& series = chartCalled(chart_title::kCandidates, report).series;
  ASSERT_EQ(series.size(), 3U);  // The grid's two, and the legend's entry. A tree has no cells.
  for (std::size_t k = 0; k < 3; ++k) {
    EXPECT_EQ(series[1].points.at(k).x, 0.5 * std::pow(2, k));
    EXPECT_NEAR(series[1].points[k].y / series[0].points.at(k).y, 1, 0.05);
  }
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
