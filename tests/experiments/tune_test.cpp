#include "experiments/tune.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "experiments/reports/report_files.h"
#include "experiments/staged_machine.h"
#include "support/process.h"
#include "support/workloads.h"

namespace sphlab::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

SearchSettings searchWith(const std::vector<std::string>& assignments) {
  return settingsWith(assignments).search;
}

std::string_view methodOf(const SearchSettings& search) {
  return searchMethods()[search.method].name;
}

// 1 ms at its best. A small table only pays with the right hash, and the best cell size then moves.
double landscapeMs(const SearchSettings& search) {
  if (methodOf(search) == "brute") return 5000;
  if (methodOf(search) == "grid") throw InputError("too many cells");
  if (methodOf(search) != "hash") return 3;
  const bool isMorton = kHashFunctions[search.hash].name == "morton";
  const bool isSmall = search.tableSize == 16;
  const double cell = search.cellSize > 0 ? search.cellSize : 1;
  return (isMorton ? (isSmall ? 1 : 1.3) : 1.6) *
         (1 + 0.5 * std::abs(std::log(cell / (isSmall ? 3 : 2))));
}

TEST(Tune, FindsTheBestOfSettingsThatDependOnEachOther) {
  StagedMachine machine(landscapeMs, kQuietMachine);
  const Experiment experiment = machine.experiment({"search.method=kdtree"});
  const Tuning result = tune(experiment, 10, 0, machine.job());
  EXPECT_LE(machine.seconds(), 10);
  EXPECT_EQ(result.best().search,
            searchWith({"search.hash=morton", "search.cell_size=3", "search.table_size=16"}));
  EXPECT_LT(result.ratio().low, 1.0 / 3);
  EXPECT_GT(result.ratio().high, 1.0 / 3);
  EXPECT_NEAR(result.ratio().value, 1.0 / 3, 0.01);

  const Report report = reportOn(result, experiment);
  EXPECT_THAT(report.verdict,
              testing::ContainsRegex("times as fast with search.method=hash, .* to "));
  EXPECT_EQ(report.snippets.at(0).text,
            "--set search.method=hash --set search.hash=morton --set search.cell_size=3 "
            "--set search.table_size=16");
  EXPECT_EQ(
      report.snippets.at(1).text,
      R"(sphlab::SearchOptions{.method = "hash", .hash = "morton", .cellSize = 3, .tableSize = 16})");
  EXPECT_THAT(plainTextOf(report), testing::ContainsRegex("grid, cell [0-9.]+ +failed"));
  for (const Chart& chart : report.charts)
    EXPECT_THAT(chart_title::kOfTuning, testing::Contains(chart.title));
}

TEST(Tune, TriesEveryMethodAndDropsLosersEarly) {
  StagedMachine machine(landscapeMs, kQuietMachine);
  const Tuning result = tune(machine.experiment(), 10, 0, machine.job());
  std::map<std::string_view, TunedCase> bestOf;
  for (const TunedCase& each : result.tried) bestOf.emplace(methodOf(each.settings.search), each);
  EXPECT_EQ(bestOf.size(), searchMethods().size() - 1);  // All but the GPU.
  EXPECT_LT(bestOf["brute"].spentSeconds, 0.2);
  EXPECT_LT(3 * bestOf["kdtree"].searchMs.size(), bestOf["hash"].searchMs.size());
}

TEST(Tune, KeepsTheSettingsGivenIfNothingIsTwoPercentFaster) {
  const std::vector<std::string> given{"search.hash=custom", "search.multiplier_y=7",
                                       "search.cell_size=1.1", "search.table_size=77"};
  StagedMachine machine(
      [&](const SearchSettings& search) { return search == searchWith(given) ? 1 : 0.985; });
  const Experiment experiment = machine.experiment(given);
  const Tuning result = tune(experiment, 1, 0, machine.job());
  EXPECT_EQ(result.best(), experiment.settings);
  EXPECT_EQ(result.ratio().value, 1);
  const Report report = reportOn(result, experiment);
  EXPECT_THAT(report.verdict, StartsWith("Nothing beats the settings given"));
  EXPECT_THAT(report.snippets.at(0).text, HasSubstr("--set search.multiplier_y=7"));
  EXPECT_THAT(report.snippets.at(1).text, HasSubstr(".multiplierY = 7,"));
}

// Among some 50 equal cases, the races' winner is nearly always a lucky one.
TEST(Tune, ClaimsAFalseGainFarLessThanOnceInTwenty) {
  for (const Noise& noise : {kQuietMachine, kBusyMachine}) {
    StagedMachine machine(alwaysOneMs, noise);
    int luckyWinners = 0;
    int gains = 0;
    for (int run = 0; run < 200; ++run) {
      const Tuning result = tune(machine.experiment(), 0.5, 0, machine.job());
      luckyWinners += result.confirmation ? 1 : 0;
      gains += result.gains() ? 1 : 0;
    }
    EXPECT_GT(luckyWinners, 100);
    EXPECT_LE(gains, 4);
  }
}

TEST(Tune, TakesNoGainJustUnderTwoPercentForOneOverIt) {
  StagedMachine machine(
      [](const SearchSettings& search) { return search.tableSize == 77 ? 1 : 0.982; },
      kQuietMachine);
  int gains = 0;
  for (int run = 0; run < 100; ++run)
    gains +=
        tune(machine.experiment({"search.table_size=77"}), 1, 0, machine.job()).gains() ? 1 : 0;
  EXPECT_LE(gains, 2);
}

TEST(Tune, FindsATrueGainOnABusyMachineAndDoesNotFlatterIt) {
  StagedMachine machine(
      [](const SearchSettings& search) { return search.cellSize == 3 ? 0.75 : 1; }, kBusyMachine);
  int gains = 0;
  int covered = 0;
  for (int run = 0; run < 50; ++run) {
    const Tuning result = tune(machine.experiment(), 3, 0, machine.job());
    gains += result.gains() ? 1 : 0;
    covered += result.ratio().low < 0.75 && result.ratio().high > 0.75 ? 1 : 0;
  }
  EXPECT_GE(gains, 45);
  EXPECT_GE(covered, gains - 2);
}

TEST(Tune, KeepsToItsBudgetWhateverASearchCosts) {
  for (const double scale : {0.001, 1.0, 30.0, 300.0, 1e5}) {
    for (const char* given : {"search.method=hash", "search.method=brute"}) {
      StagedMachine machine(
          [&](const SearchSettings& search) { return scale * landscapeMs(search); });
      const Experiment experiment = machine.experiment({given});
      const Tuning result = tune(experiment, 10, 0, machine.job());
      EXPECT_LE(machine.seconds(), 10.001) << scale << given;
      EXPECT_EQ(result.isThorough, scale < 300) << scale << given;
      EXPECT_TRUE(result.gains() || (result.ranOutOfTime && scale >= 300)) << scale << given;
      EXPECT_THAT(reportOn(result, experiment).verdict,
                  HasSubstr(result.gains() ? "times as fast" : "budget is too short"));
    }
  }
}

TEST(Tune, GivesABoundAgainstSettingsTooSlowToFinish) {
  StagedMachine machine(landscapeMs);
  const Experiment experiment = machine.experiment({"search.method=brute"});
  const Tuning result = tune(experiment, 2, 0, machine.job());
  EXPECT_EQ(result.ratio().low, 0);
  EXPECT_GT(result.ratio().high, 1.0 / 5000);
  EXPECT_LT(result.ratio().high, 0.02);
  EXPECT_THAT(reportOn(result, experiment).verdict, StartsWith("The search is at least"));
}

TEST(Tune, RefusesSettingsThatCannotRunAndAnEmptyTank) {
  StagedMachine machine(landscapeMs);
  EXPECT_EQ(
      inputErrorOf([&] { tune(machine.experiment({"search.method=grid"}), 1, 0, machine.job()); }),
      "too many cells");
  EXPECT_THAT(
      inputErrorOf([&] { tune(experimentOn(sceneWith("funnel", {})), 1, 0, machine.job()); }),
      HasSubstr("no water"));
}

TEST(Tune, ReportsProgressAndCanBeCancelled) {
  StagedMachine machine(landscapeMs);
  std::atomic<bool> cancel = false;
  double reached = 0;
  const Job job{cancel,
                [&](double done) {
                  EXPECT_GE(done, reached);
                  reached = done;
                  cancel = done > 0.2;
                },
                machine};
  EXPECT_THROW(tune(machine.experiment(), 1, 0, job), Cancelled);
  EXPECT_NEAR(reached, 0.22, 0.02);
}

TEST(Tune, MovesWaterOnForAFifthOfTheBudgetAtMost) {
  const Experiment experiment = experimentOn(smallScene(), 2);
  TrialCounter still;
  const Tuning moved = tune(experiment, 1, 7, {.cancel = kNeverCancel, .timer = still});
  EXPECT_EQ(moved.skip, 7U);
  EXPECT_EQ(moved.particles, 600U);
  EXPECT_THAT(reportOn(moved, experiment).notes, testing::Contains(HasSubstr("(--skip 7)")));

  // Here every report of progress, of which each step makes one, takes as long as a trial.
  TrialCounter ticking;
  const auto tick = [&](double) {
    ticking.limit(0, kNeverCancel, [](const std::atomic<bool>&) {});
  };
  EXPECT_LE(tune(experimentOn(smallScene()), 4, 1000, {kNeverCancel, tick, ticking}).skip, 5U);
}

TEST(Tune, FromTheCommandLinePrintsFlagsThatSphlabTakes) {
  const ScratchFolder folder;
  writeText("line.xyz", "0 0\n1 0\n2 0\n3 1\n");
  const Outcome outcome = runSphlab(
      "tune line.xyz --radius 1.5 --budget 0.2 --json --report t.html --csv t.csv --plots .");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto result = nlohmann::json::parse(outcome.out);
  EXPECT_LE(result.at("ratio_low"), result.at("ratio"));
  EXPECT_LE(result.at("ratio"), result.at("ratio_high"));
  EXPECT_EQ(result.at("tried"), readCsv("t.csv").size());
  const std::string flags = result.at("paste").at(0);
  ASSERT_EQ(result.at("best").size(), 4U);
  for (const auto& [key, value] : result.at("best").items())
    EXPECT_THAT(flags, HasSubstr(key + "=" + value.get<std::string>()));
  EXPECT_THAT(readText("t.html"), HasSubstr(flags));
  EXPECT_EQ(runSphlab("neighbors line.xyz --radius 1.5 " + flags).status, 0);
  EXPECT_THAT(runSphlab("tune line.xyz --budget 0").err, HasSubstr("--budget"));
}

}  // namespace
}  // namespace sphlab::test
