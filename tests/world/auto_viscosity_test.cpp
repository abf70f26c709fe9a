// fluid.viscosity = auto, and that it stays apart from 0 wherever settings are written.
#include <gmock/gmock.h>

#include "io/recordings/recorder.h"
#include "io/recordings/recording_reader.h"
#include "io/scenes/scene_file.h"
#include "io/scenes/scene_writer.h"
#include "session/snapshot.h"
#include "support/workloads.h"

namespace sphlab::test {
namespace {

Scene squareOfWater(double side, const std::string& fluid = "") {
  const std::string corner = "max = [" + std::to_string(side) + ", " + std::to_string(side) + "]\n";
  return parseScene(
      "[tank]\n" + corner + "[[block]]\n" + corner + "[fluid]\nparticles = 100\n" + fluid, "");
}

float viscosityIn(const Simulation& water) {
  return water.state().conditions.viscosity;
}

TEST(AutoViscosity, FollowsTheScaleDownToRealWater) {
  EXPECT_NEAR(viscosityIn(Simulation(loadScene("dam-break"))), 0.001, 0.00002);
  EXPECT_NEAR(viscosityIn(Simulation(squareOfWater(1))), 1.535e-4, 1e-7);
  EXPECT_NEAR(viscosityIn(Simulation(squareOfWater(4, "gravity = 0"))), 8 * 1.535e-4, 1e-6);
  EXPECT_EQ(viscosityIn(Simulation(squareOfWater(0.01))), 1e-6F);
  EXPECT_EQ(viscosityIn(Simulation(squareOfWater(4, "viscosity = 0"))), 0);
  EXPECT_EQ(viscosityIn(Simulation(squareOfWater(4, "viscosity = 0.02"))), 0.02F);
  EXPECT_NEAR(Status::of(Simulation(squareOfWater(1, "viscosity = 0"))).autoViscosity, 1.535e-4,
              1e-7);
  EXPECT_THAT(inputErrorOf([] { parseAssignment("fluid.viscosity=-1"); }),
              testing::HasSubstr("auto or a number from 0 to 1"));
}

TEST(AutoViscosity, IsKeptByScenesReplaysAndRecordings) {
  const ScratchFolder folder;
  Simulation water(squareOfWater(2));
  const float automatic = viscosityIn(water);
  {
    Recorder recorder("run.csv", {"", 2, water.settings()}, "", "");
    for (const std::string value : {"auto", "0", "auto"}) {
      water.apply(parseAssignment("fluid.viscosity=" + value));
      recorder.add(water.runFrame(), "");
      EXPECT_EQ(viscosityIn(water), value == "auto" ? automatic : 0);
    }
  }
  const Recording recording = readRecording("run.csv");
  EXPECT_EQ(recording.frames.at(1).settings.fluid.viscosity, 0);
  EXPECT_EQ(recording.frames.at(2).settings.fluid.viscosity, kAutoViscosity);
  EXPECT_THAT(readText("run.json"), testing::HasSubstr(R"("fluid.viscosity": "auto")"));

  saveScene("a.replay", water.asReplay());
  Simulation replay(loadScene("a.replay"));
  for (const float expected : {automatic, 0.0F, automatic}) {
    replay.runFrame();
    EXPECT_EQ(viscosityIn(replay), expected);
  }
}

}  // namespace
}  // namespace sphlab::test
