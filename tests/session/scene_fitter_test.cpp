// The window's particle count, on machines whose speed the test decides.
#include "session/scenes/scene_fitter.h"

#include <gmock/gmock.h>

#include "core/text.h"
#include "io/scenes/scene_file.h"
#include "io/workload_file.h"
#include "session/session.h"
#include "support/workloads.h"

namespace sphlab::test {
namespace {

class Fitting : public testing::Test {
 protected:
  // On this machine, `inHalfAFrame` particles take that long.
  SceneFitter::Start machine(double inHalfAFrame, std::vector<Assignment> assignments = {}) {
    const auto timeFrame = [this, inHalfAFrame](const Scene& scene) {
      ++trials;
      EXPECT_EQ(scene.settings.search, loadScene(scene.name).settings.search);
      const FluidSettings& fluid = scene.settings.fluid;
      const double count = fluid.particles > 0 ? static_cast<double>(fluid.particles)
                                               : scene.waterVolume() / std::pow(fluid.spacing, 2);
      return 8.33 * std::pow(count / inHalfAFrame, 1.25);
    };
    return {.file = {}, .assignments = std::move(assignments), .timeFrame = timeFrame};
  }
  static std::shared_ptr<Workload> opened(const std::string& name,
                                          const SceneFitter::Start& start) {
    return SceneFitter(start).fitted(loadWorkload(name, start.assignments));
  }
  static double countOf(const std::string& name, const SceneFitter::Start& start) {
    return static_cast<double>(opened(name, start)->cloud().points.size());
  }

  ScratchFolder folder;
  int trials = 0;
};

TEST_F(Fitting, FindsARoundCountWithinBounds) {
  for (const double best : {1700, 6100, 41000}) {
    for (const char* name : {"dam-break", "harbor-3d"}) {
      const double count = countOf(name, machine(best));
      EXPECT_NEAR(count, best, 0.17 * best) << name;
      EXPECT_EQ(count, roundToDigits(count, 2));
    }
  }
  EXPECT_EQ(countOf("pool", machine(3)), 1000);
  EXPECT_EQ(countOf("pool", machine(1e9)), 250000);
  EXPECT_LE(trials, 8 * 4);

  const std::shared_ptr<Workload> honey = opened("honey", machine(20000));
  const double spacing = honey->settings().fluid.spacing;
  EXPECT_NEAR(honey->water()->scene().waterVolume() / (spacing * spacing), 20000, 3400);
}

TEST_F(Fitting, StaysBelowAJumpInTheCost) {
  SceneFitter::Start start = machine(1);
  start.timeFrame = [](const Scene& scene) {
    return scene.settings.fluid.particles < 15000 ? 3 : 14;
  };
  EXPECT_THAT(countOf("dam-break", start), testing::AllOf(testing::Gt(10000), testing::Lt(15000)));
}

TEST_F(Fitting, LeavesRoomForASoftwareRenderer) {
  for (const auto& [best, most] : {std::pair(10000, 8200), {500000, 20000}}) {
    SceneFitter::Start start = machine(best);
    start.drawsInSoftware = true;
    EXPECT_LE(countOf("dam-break", start), most);
  }
}

TEST_F(Fitting, LeavesAloneWhatTheUserOrTheNameHasSet) {
  writeText("mine.toml", "[fluid]\nparticles = 77");
  EXPECT_EQ(countOf("mine.toml", machine(2000)), 77);
  EXPECT_EQ(countOf("100k", machine(2000)), 100000);
  EXPECT_EQ(countOf("dam-break", machine(2000, {parseAssignment("fluid.particles=6000")})), 6000);
  EXPECT_EQ(opened("pool", machine(2000, {parseAssignment("fluid.spacing=0.2")}))->settings(),
            sceneWith("pool", {"fluid.spacing=0.2"}).settings);
  EXPECT_EQ(trials, 0);
}

TEST_F(Fitting, IsRememberedForTheSceneItsPhysicsAndTheMachine) {
  const auto remembering = [&](double best, const std::string& assignment) {
    SceneFitter::Start start = machine(best, {parseAssignment(assignment)});
    start.file = "fitted.toml";
    return countOf("pool", start);
  };
  writeText("fitted.toml", "[damaged");
  const double first = remembering(2000, "search.method=brute");
  trials = 0;
  EXPECT_EQ(remembering(9000, "search.hash=sum"), first);
  EXPECT_EQ(trials, 0);
  EXPECT_GT(remembering(9000, "fluid.solver=dfsph"), 3 * first);
  EXPECT_EQ(remembering(9000, "search.hash=sum"), first);

  FittedCounts elsewhere = readFittedCounts("fitted.toml");
  elsewhere.machine += ", another";
  writeFittedCounts("fitted.toml", elsewhere);
  EXPECT_GT(remembering(9000, "search.hash=sum"), 3 * first);
}

TEST_F(Fitting, TheFittedCountIsTheScenesOwn) {
  OpenWorkload open(opened("dam-break", machine(1500, {parseAssignment("fluid.gravity=3")})));
  const std::size_t count = open.get().cloud().points.size();
  ASSERT_LT(count, 2000U);
  EXPECT_EQ(open.get().settings(),
            settingsWith({"fluid.gravity=3"}, open.get().designedSettings()));
  EXPECT_EQ(open.get().designedSettings().fluid.gravity, 9.81);
  for (const bool restores : {false, true}) {
    open.assign(parseAssignment("fluid.particles=50"));
    restores ? open.restoreDesign() : open.revert(findSetting("fluid.particles"));
    EXPECT_EQ(open.water()->asReplay().settings.fluid.particles, count);
    EXPECT_EQ(open.water()->presentSetUp().settings.fluid.particles, count);
  }
}

TEST_F(Fitting, HoldsForTheFirstSceneAndForThosePickedLater) {
  Session session(
      {.workload = loadWorkload("pool", {}), .fitter = std::make_shared<SceneFitter>(machine(3))});
  EXPECT_EQ(session.snapshot().status.settings.fluid.particles, 1000U);
  session.scenes.open("slosh");
  ASSERT_TRUE(eventually([&] {
    session.update();
    return session.snapshot().status.name == "slosh";
  }));
  EXPECT_EQ(session.snapshot().status.settings.fluid.particles, 1000U);
}

// The sides differ several hundredfold in their work.
TEST(FittingTrial, TimesATankThatStartsEmptyWithWaterInIt) {
  EXPECT_GT(timeAFrame(sceneWith("funnel", {"fluid.spacing=0.01", "threads=1"})),
            10 * timeAFrame(sceneWith("funnel", {"fluid.spacing=0.3", "threads=1"})));
}

}  // namespace
}  // namespace sphlab::test
