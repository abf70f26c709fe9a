// Probes in scene files, on the command line and in the window's log.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "io/scenes/scene_file.h"
#include "io/scenes/scene_writer.h"
#include "session/session.h"
#include "support/helpers.h"
#include "support/process.h"
#include "world/saved_water.h"

namespace sphlab::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(ProbeFiles, AreSavedInFormatTwoAndOnlyThey) {
  const ScratchFolder folder;
  const Scene sample = loadScene(SPHLAB_SOURCE "/tests/samples/scene-2.toml");
  ASSERT_EQ(sample.probes.size(), 4U);
  EXPECT_EQ(sample.probes[3], (Probe{"tap", Probe::Kind::kFlow, {0.5, 1, 0}, {1.5, 1, 0}}));
  saveScene("new.toml", sample);
  const Scene again = loadScene("new.toml");
  EXPECT_EQ(again.probes, sample.probes);
  EXPECT_EQ(again.emitters.at(0).start, 0.1);
  EXPECT_EQ(again.emitters.at(0).stop, 2.5);
  EXPECT_EQ(again.settings.fluid.tilt, 135);
  EXPECT_THAT(readText("new.toml"), StartsWith("format = 2\n"));
  saveScene("old.toml", loadScene("funnel"));
  EXPECT_THAT(readText("old.toml"), StartsWith("format = 1\n"));
}

TEST(ProbeFiles, SavedWaterLeavesAnEmitterTheRestOfItsTime) {
  const ScratchFolder folder;
  Simulation water(loadScene(SPHLAB_SOURCE "/tests/samples/scene-2.toml"));
  for (const double left : {1.0, 0.0}) {
    runFor(water, 1.5);
    const std::string name = std::to_string(left) + ".toml";
    saveScene(name, setUpWithWater(water));
    const Scene saved = loadScene(name);
    EXPECT_EQ(saved.probes, water.scene().probes);
    EXPECT_EQ(saved.emitters.at(0).start, 0);
    EXPECT_NEAR(saved.emitters.at(0).stop, left, 1e-6);
  }
}

TEST(ProbeFiles, AMistakeGetsItsLine) {
  const std::string speed = "[[probe]]\nkind = 'speed'\nat = [1, 1]\n";
  const std::string jet = "[[emitter]]\ncenter = [1, 1]\nwidth = 1\nvelocity = [1, 0]\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"\n[[probe]]\nname = 'a'\nkind = 'height'\nat = [11, 1]",
            "line 2: the height [[probe]] 'a' is outside the tank: its x is 11"},
           {"[[probe]]\nkind = 'flow'\nfrom = [1, 1]\nto = [1, 5]",
            "line 1: the flow [[probe]] 'flow_1' is outside the tank"},
           {"dimensions = 3\n[[probe]]\nkind = 'flow'\nfrom = [1, 1, 1]\nto = [1, 2, 1]",
            "opposite corners of a rectangle"},
           {"[[probe]]\nkind = 'flow'\nat = [1, 1]", "line 3: unknown key 'at'"},
           {"[[probe]]\nkind = 'heat'", "line 2: kind must be"},
           {speed + "name = 7", "line 4: name of [[probe]] must be"},
           {speed + "name = 'time_s'", "line 4: the readings already have a column"},
           {speed + speed + "name = 'speed_1'", "line 7: the readings already have a column"},
           {jet + "start = 2\nstop = 1",
            "line 6: stop of [[emitter]] must not be before its start"},
           {jet + "start = -1", "line 5: start must be"}}) {
    const std::string& scene = text;
    EXPECT_THAT(inputErrorOf([&] { parseScene(scene, "my.toml"); }), HasSubstr(message));
  }
}

TEST(ProbeFiles, SimulateWritesARowAFrameAndLeavesTheWaterAlone) {
  const ScratchFolder folder;
  const std::string pool = "[fluid]\nparticles = 500\n[[block]]\nmax = [10, 2]\n";
  writeText("plain.toml", pool);
  writeText("probed.toml", pool +
                               "[[probe]]\nname = 'level'\nkind = 'height'\nat = [5, 0]\n"
                               "[[probe]]\nname = '=1+1'\nkind = 'pressure'\nat = [5, 0]\n");
  const auto checksumOf = [](const std::string& arguments) {
    return nlohmann::json::parse(runSphlab("simulate --frames 30 --json " + arguments).out)
        .at("checksum");
  };
  EXPECT_EQ(checksumOf("probed.toml --probes out.csv"), checksumOf("plain.toml"));
  EXPECT_THAT(readText("out.csv"), StartsWith("time_s,level,\"'=1+1\"\n"));
  const std::vector<CsvRow> rows = readCsv("out.csv");
  ASSERT_EQ(rows.size(), 30U);
  EXPECT_EQ(std::stod(rows.back().at("time_s")), 0.5);
  EXPECT_NEAR(std::stod(rows.back().at("level")), 2, 0.1);

  EXPECT_EQ(runSphlab("simulate probed.toml --frames 1 --probes out.csv").status, 0);
  EXPECT_EQ(readCsv("out.csv").size(), 1U);
  const std::string measured = "time_s,level\n0.05,1.9\n0.1,2.1\n";
  writeText("mine.csv", measured);
  EXPECT_THAT(runSphlab("simulate probed.toml --frames 1 --probes mine.csv").err,
              HasSubstr("--force"));
  EXPECT_EQ(readText("mine.csv"), measured);
  EXPECT_THAT(runSphlab("simulate plain.toml --frames 1 --probes out.csv").err,
              HasSubstr("has none"));
}

TEST(ProbeLog, SavesWhatSimulateWrites) {
  const ScratchFolder folder;
  Session session(
      {.workload = std::make_shared<Simulation>(sceneWith("slosh", {"fluid.particles=500"})),
       .frameLimit = 20});
  session.inspector.setColorBy(ColorBy::kPressure);
  session.playback.setHidden(false);
  ASSERT_TRUE(eventually([&] {
    session.update();
    return session.playback.isFinished();
  }));
  const Snapshot& snapshot = session.snapshot();
  const auto deepest = std::ranges::min(snapshot.particles, {}, [](Point at) { return at[1]; });
  EXPECT_NEAR(deepest[3] / (9810 * (1.2 - deepest[1])), 1, 0.15);

  session.probeLog.save(snapshot.frame, snapshot.probes, session.notices);
  runSphlab("simulate slosh --set fluid.particles=500 --frames 20 --probes out.csv");
  EXPECT_EQ(readText(*std::filesystem::directory_iterator("probes")), readText("out.csv"));
}

TEST(ProbeLog, ForgetsAFutureThatIsReplaced) {
  const std::vector<Probe> probes{{"a"}};
  ProbeLog log;
  for (std::uint64_t frame = 1; frame <= 9; ++frame) log.add({"pool", probes, frame, {1}});
  EXPECT_EQ(log.upTo(4, probes).count, 4U);
  EXPECT_EQ(log.upTo(9, {{"b"}}).count, 0U);
  log.add({"pool", probes, 4, {1}});
  EXPECT_EQ(log.upTo(9, probes).count, 9U);
  log.add({"pool", probes, 5, {2}});
  const ProbeLog::View rows = log.upTo(9, probes);
  ASSERT_EQ(rows.count, 5U);
  EXPECT_EQ(rows[3][0], 1);
  EXPECT_EQ(rows[4][0], 2);
  log.add({"another", probes, 6, {3}});
  EXPECT_EQ(log.upTo(9, probes).count, 1U);
}

}  // namespace
}  // namespace sphlab::test
