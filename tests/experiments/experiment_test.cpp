// What an experiment runs on, and how it explains itself.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "experiments/idle_settings.h"
#include "experiments/reports/causes.h"
#include "experiments/reports/report_files.h"
#include "io/scenes/scene_file.h"
#include "io/scenes/scene_writer.h"
#include "support/process.h"
#include "support/workloads.h"

namespace sphlab::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// It pours 20 particles a second.
Scene tapWith(const std::string& rest) {
  writeText("tap.toml",
            "[fluid]\nspacing = 0.1\n[[emitter]]\ncenter = [0.5, 0.8]\nvelocity = [0, -1]\n"
            "width = 0.2\n" +
                rest);
  return sceneWith("tap.toml", {"threads=1"});
}
constexpr const char* kBasin = "[tank]\nmax = [2, 1]\n[[drain]]\ncenter = [2, 0.7]\nradius = 0.3\n";

TEST(FillingUp, RunsUntilTheCountStopsGrowingWhetherOrNotTheTankStartsEmpty) {
  const ScratchFolder folder;
  for (const std::string block : {"", "[[block]]\nmax = [2, 0.1]\n"}) {
    const Experiment full = filledUp(experimentOn(tapWith(kBasin + block)), {kNeverCancel});
    EXPECT_GT(full.workload->cloud().points.size(), 70U);
    EXPECT_THAT(full.notes, ElementsAre(HasSubstr("when it has its water")));
    const Experiment skipped = experimentOn(tapWith(kBasin + block), full.skip);
    EXPECT_EQ(startOf(skipped, full.settings, {kNeverCancel})->checksum(),
              full.workload->checksum());
    EXPECT_EQ(filledUp(full, {kNeverCancel}).skip, full.skip);
  }
  EXPECT_EQ(filledUp(smallExperiment(), {kNeverCancel}).skip, smallExperiment().skip);
}

TEST(FillingUp, GoesOnFromAGivenStartAndStopsAtItsLimit) {
  const ScratchFolder folder;
  Experiment experiment = experimentOn(tapWith("[tank]\nmax = [30, 1]\n"), 7);
  experiment.workload = startOf(experiment, experiment.settings, {kNeverCancel});
  const Experiment later = filledUp(experiment, {kNeverCancel});
  EXPECT_EQ(later.skip, 7 + 60 * kMostFillSeconds);
  EXPECT_EQ(later.workload->lastFrame().frame, later.skip);
  EXPECT_THAT(later.notes, ElementsAre(HasSubstr("not yet full")));
}

TEST(FillingUp, IsTheDefaultOfBothCommandsAndTheirNoteRepeatsIt) {
  const ScratchFolder folder;
  Simulation played(tapWith(kBasin));
  const auto run = [](const std::string& command) {
    return nlohmann::json::parse(runSphlab(command + " --set threads=1 --json").out);
  };
  const auto compared = run("compare tap.toml --frames 1");
  const std::string skip = "--skip " + compared.at("skip").dump();
  EXPECT_GT(compared["runs"][0]["particles"], 70);
  EXPECT_THAT(compared["notes"].dump(), HasSubstr(skip));
  EXPECT_THAT(compared["notes"].dump(), testing::ContainsRegex("Timed on [0-9]+ particles"));
  EXPECT_EQ(run("compare tap.toml --frames 1 " + skip)["checksum_a"], compared["checksum_a"]);

  const auto swept = run("sweep tap.toml --vary search.cell_size=1")["cases"][0];
  EXPECT_GT(swept["particles"], 70);
  EXPECT_GE(swept["frame_ms"], swept["step_ms"]);
  EXPECT_EQ(swept["tied"], true);
  EXPECT_EQ(run("sweep tap.toml --vary search.cell_size=1 --skip 0")["cases"][0]["particles"], 0);

  runFor(played, 0.5);
  saveScene("tap.replay", played.asReplay());
  EXPECT_EQ(run("compare tap.replay")["checksum_a"], played.checksum());
}

TEST(IdleSettings, AreThoseThatTheMethodDoesNotRead) {
  const Simulation scene(smallScene());
  for (const auto& [method, idle] : {std::pair("hash", 0U),
                                     {"chained", 0U},
                                     {"map", 1U},
                                     {"sorted", 2U},
                                     {"grid", 2U},
                                     {"kdtree", 3U},
                                     {"brute", 3U}}) {
    const Settings plain = settingsWith({std::string("search.method=") + method});
    const Settings changed =
        settingsWith({"search.hash=sum", "search.cell_size=2", "search.table_size=9"}, plain);
    EXPECT_EQ(idleSettingNotes(std::array{plain, changed}, scene).size(), idle) << method;
    EXPECT_THAT(idleSettingNotes(std::array{plain}, scene), IsEmpty());
  }
}

TEST(IdleSettings, AreThoseThatLeaveTheSolversWaterAsItIs) {
  for (const std::string solver : {"pbf", "dfsph"}) {
    for (const std::string change :
         {"fluid.pbf_steps=7", "fluid.density_error=0.005", "fluid.divergence_error=0.005"}) {
      const Experiment experiment = experimentOn(
          sceneWith("dam-break", {"fluid.particles=300", "threads=1", "fluid.solver=" + solver}),
          60);
      const Settings& a = experiment.settings;
      const Comparison result = compare(experiment, a, settingsWith({change}, a), {kNeverCancel});
      const bool isSame = result.checksums[0] == result.checksums[1];
      EXPECT_EQ(result.sameWorkload, isSame) << solver << change;
      EXPECT_EQ(testing::Value(reportOn(result, "", "").notes,
                               Contains(HasSubstr("no effect with fluid.solver=" + solver))),
                isSame)
          << solver << change;
    }
  }
}

TEST(IdleSettings, DoNotIncludeOneOfASolverThatAReplaySwitchesTo) {
  Simulation simulation(smallScene());
  steer(simulation, {"fluid.solver=dfsph"});
  simulation.runFrame();
  EXPECT_THAT(idleSettingNotes(std::array{settingsWith({"fluid.density_error=1"})},
                               Simulation(simulation.asReplay())),
              IsEmpty());
}

TEST(Replays, DoNotUndoTheSettingThatIsCompared) {
  const ScratchFolder folder;
  Simulation simulation(smallScene());
  steer(simulation, {"fluid.gravity=3"});
  runFor(simulation, 0.05);
  saveScene("moon.replay", simulation.asReplay());
  const auto result = nlohmann::json::parse(
      runSphlab("compare moon.replay --a fluid.gravity=3 --b fluid.gravity=20 --json").out);
  EXPECT_EQ(result["checksum_a"], simulation.checksum());
  EXPECT_NE(result["checksum_b"], simulation.checksum());
  EXPECT_THAT(result["notes"].dump(), HasSubstr("own changes of fluid.gravity are left out"));
}

// The number in `column` of the row `offset` below the one called `label`.
double cellOf(const Table& table, const std::string& label, std::size_t column, int offset = 0) {
  const auto row = std::ranges::find(table.rows, label, [](const auto& cells) { return cells[0]; });
  return std::stod(table.rows.at(row - table.rows.begin() + offset).at(column));
}

TEST(Why, AddsUpWhileTheWaterGrowsAndIsInEveryOutput) {
  const ScratchFolder folder;
  const Experiment experiment = experimentOn(tapWith(kBasin), 0, 90);
  const Settings a = settingsWith({"search.table_size=8"}, experiment.settings);
  const Report report = reportOn(
      compare(experiment, a, settingsWith({"search.method=brute"}, a), {kNeverCancel}), "", "");
  const Table& why = report.tables.at(1);
  for (const std::size_t side : {1, 2}) {
    for (const auto& [label, parts] : {std::pair("Frame, ms", 5), {"Candidates a particle", 3}}) {
      double sum = 0;
      for (int part = 1; part <= parts; ++part) sum += cellOf(why, label, side, part);
      EXPECT_NEAR(sum, cellOf(why, label, side), 1e-9) << label;
    }
    EXPECT_NEAR(cellOf(why, "Frame, ms", side), report.runs[side - 1].meanOf(&FrameRecord::frameMs),
                0.003);
    EXPECT_GE(cellOf(why, "Steps a frame", side), 1);
  }
  EXPECT_NEAR(cellOf(why, "Candidates a particle", 2), cellOf(why, "Particles", 2), 3);
  EXPECT_THAT(plainTextOf(report), HasSubstr("Why\n" + why.opening));
  EXPECT_THAT(htmlOf(report), HasSubstr("<h2>Why</h2><p>" + why.opening.substr(0, 15)));
}

TEST(Why, CountsTheCellsThatAQueryVisits) {
  for (const auto& [dimensions, cellSize, cells] :
       {std::tuple(2, 1.0, 9), {2, 0.25, 81}, {3, 1.0, 27}, {3, 0.5, 125}}) {
    const std::vector<Point> points = lattice(500, dimensions, 0.25F);
    NeighborSearch search;
    search.update({points, dimensions, 2}, {.cellSize = cellSize});
    EXPECT_NEAR(describeSearch(search).candidates.cellsVisited, cells, 0.01 * cells);
  }
}

TEST(Why, NamesTheLargestCause) {
  const FrameRecord frame{.steps = 2,
                          .iterations = 4,
                          .frameMs = 4,
                          .buildMs = 1,
                          .queryMs = 1,
                          .solveMs = 2,
                          .settings = {},
                          .particles = 500,
                          .tableSize = 512};
  using Side = TimedFrames;
  Side fast{"A", settingsWith({"threads=4"}), {frame}, SearchStatistics{}};
  fast.statistics->candidates = {10, 20, 0, 9};
  const auto causeWith = [&](double FrameRecord::*stage, FunctionRef<void(Side&)> change) {
    Side slow = fast;
    slow.name = "B";
    slow.frames[0].*stage += 8;
    slow.frames[0].frameMs += 8;
    change(slow);
    return largestCause(slow, fast, false);
  };
  constexpr auto kQuery = &FrameRecord::queryMs;
  constexpr auto kSolve = &FrameRecord::solveMs;
  EXPECT_EQ(causeWith(kSolve, [](Side& run) { run.frames[0].steps = 6; }),
            "The largest cause is the steps a frame: 6 in B, against 2 in A.");
  EXPECT_THAT(causeWith(kSolve, [](Side& run) { run.frames[0].particles = 1500; }),
              HasSubstr("particles: 1,500 in B"));
  EXPECT_THAT(causeWith(kSolve, [](Side& run) { run.frames[0].iterations = 20; }),
              HasSubstr("iterations a frame: 20 in B"));
  EXPECT_THAT(causeWith(kSolve, [](Side& run) { run.settings.threads = 1; }),
              HasSubstr("threads: 1 in B"));
  EXPECT_THAT(causeWith(&FrameRecord::buildMs, [](Side& run) { run.frames[0].tableSize = 65536; }),
              HasSubstr("slots in the table: 65,536 in B"));
  EXPECT_THAT(causeWith(kQuery,
                        [](Side& run) {
                          run.statistics->candidates = {10, 5, 40, 81};
                        }),
              HasSubstr("cells visited a query: 81 in B, against 9 in A"));
  EXPECT_THAT(causeWith(kQuery, [](Side& run) { run.statistics->candidates.collisions = 90; }),
              HasSubstr("through collisions: 120 in B"));
  EXPECT_EQ(causeWith(kQuery, [](Side& run) { run.statistics->candidates.tooFar = 25; }),
            "The largest cause is that Query takes 9.00 ms a frame in B, against 1.00 in A.");
}

}  // namespace
}  // namespace sphlab::test
