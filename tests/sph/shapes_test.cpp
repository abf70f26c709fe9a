// Water meets polygons, meshes, parts and pivots, with both solvers.
#include <gmock/gmock.h>

#include "core/parallel.h"
#include "core/vector.h"
#include "io/scenes/scene_file.h"
#include "support/helpers.h"
#include "support/meshes.h"

namespace sphlab::test {
namespace {

class Shapes : public testing::TestWithParam<std::string> {
 protected:
  static Scene sceneOf(const std::string& text, double spacing,
                       const std::vector<SolidPlan>& more = {}) {
    Scene scene = parseScene(text, "test");
    scene.solids.insert(scene.solids.end(), more.begin(), more.end());
    scene.settings = settingsWith(
        {"fluid.solver=" + GetParam(), fmt::format("fluid.spacing={}", spacing)}, scene.settings);
    return scene;
  }
  template <class Holds>
  static std::ptrdiff_t countWhere(const Simulation& simulation, const Holds& holds) {
    return std::ranges::count_if(simulation.state().cloud().points,
                                 [&](const Point& x) { return holds(toVector(x)); });
  }
  // Of the first solid's center, over the level that the water has with that volume displaced.
  static double meanHeight(Simulation& simulation, double displaced) {
    const State& state = simulation.state();
    runFor(simulation, 4);
    double height = 0;
    for (int sample = 0; sample < 30; ++sample) {
      runFor(simulation, 0.1);
      height += state.solids[0].center.y / 30;
    }
    const double water =
        static_cast<double>(state.particles.count()) * std::pow(state.spacing, state.dimensions);
    return height - (water + displaced) / state.tank.extent(0) /
                        (state.dimensions == 3 ? state.tank.extent(2) : 1);
  }
};
INSTANTIATE_TEST_SUITE_P(, Shapes, testing::Values("pbf", "dfsph"),
                         [](const auto& each) { return each.param; });

// It is 2 m wide and 0.8 high, with walls of 0.2. Its area is 0.64, and its centroid 0.25 up.
TEST_P(Shapes, ADenseHullFloatsAsArchimedesSaysAsAPolygonAndAsPartsThatOverlap) {
  for (const std::string hull :
       {"points = [[1, 1.2], [1, 2], [1.2, 2], [1.2, 1.4], [2.8, 1.4], [2.8, 2], [3, 2], [3, 1.2]]",
        "part = [{min = [1, 1.2], max = [3, 1.4]}, {min = [1, 1.2], max = [1.2, 2]}, "
        "{min = [2.8, 1.2], max = [3, 2]}, {min = [1.5, 1.2], max = [2.5, 1.4]}]"}) {
    Simulation simulation(sceneOf(
        "[tank]\nmax = [4, 3]\n[[block]]\nmax = [4, 1.2]\n[[body]]\ndensity = 1250\n" + hull,
        0.05));
    EXPECT_NEAR(meanHeight(simulation, 0.8), 0.25 - 0.8 / 2, 0.03) << hull;
  }
}

TEST_P(Shapes, ARingOfHalfTheDensityFloatsHalfUnder) {
  const SolidPlan ring =
      TestMesh::ring(0.65, 0.3, 16).withEveryNthFlipped(1).at({1.3, 1, 1.3}, 500);
  Simulation simulation(
      sceneOf("[tank]\nmax = [2.6, 2, 2.6]\n[[block]]\nmax = [2.6, 0.8, 2.6]", 0.1, {ring}));
  EXPECT_NEAR(meanHeight(simulation, ring.shape(3).volume() / 2), 0, 0.04);
}

TEST_P(Shapes, WaterRunsThroughARingButNotThroughASheet) {
  const std::string text =
      "[tank]\nmax = [2, 4, 2]\n[[block]]\nmin = [0.7, 2.6, 0.7]\nmax = [1.3, 4, 1.3]\nvelocity = "
      "[0, -4, 0]";
  const auto shareThatPasses = [&](const SolidPlan& plan) {
    Simulation simulation(sceneOf(text, 0.08, {plan}));
    runFor(simulation, 2);
    const auto isBelow = [](const glm::vec3& x) { return x.y < 0.7; };
    return 1.0 * countWhere(simulation, isBelow) / simulation.state().particles.count();
  };
  EXPECT_GT(shareThatPasses(TestMesh::ring(1, 0.6, 16).at({1, 1.5, 1}, 0)), 0.9);
  EXPECT_EQ(shareThatPasses(TestMesh::sheet(2, 0.6).at({1, 1.8, 1}, 0, 1.3F)), 0);
  EXPECT_EQ(shareThatPasses(TestMesh::sheet(30).at({1, 1.3, 1}, 0, 500, {10, 0, 15})), 0);
  EXPECT_EQ(shareThatPasses(TestMesh::box({2, 0.002, 2}).at({1, 1.3, 1}, 0, 1, {10, 0, 15})), 0);
}

TEST_P(Shapes, AThinPolygonHoldsDeepWaterStill) {
  Simulation simulation(sceneOf(
      "[tank]\nmax = [3, 3]\n[[block]]\nmin = [1.05, 0.55]\nmax = [1.95, "
      "2.5]\n[[obstacle]]\npoints = "
      "[[1, 3], [1, 0.5], [2, 0.5], [2, 3], [1.99, 3], [1.99, 0.51], [1.01, 0.51], [1.01, 3]]",
      0.04));
  runFor(simulation, 6);
  EXPECT_EQ(countWhere(simulation,
                       [](const glm::vec3& x) { return std::abs(x.x - 1.5) > 0.5 || x.y < 0.5; }),
            0);
  EXPECT_LT(simulation.lastFrame().maxSpeed, 0.3);
}

TEST_P(Shapes, AWallOnTheFloorKeepsTwoLevelsApartAndStill) {
  for (const float x : {1.0F, 1.13F}) {
    for (const int dimensions : {2, 3}) {
      SolidPlan wall{{}, SolidPlan::Form::kPolygon};
      wall.points = {{x - 0.06, 0, 0}, {x + 0.06, 0, 0}, {x + 0.06, 2, 0}, {x - 0.06, 2, 0}};
      if (dimensions == 3) wall = TestMesh::sheet(3).at({x, 1, 0.3}, 0, 1, {0, 0, 90});
      Simulation simulation(sceneOf(fmt::format("[tank]\nmax = [2, 2{0}]\n[[block]]\nmax = [{1}, "
                                                "1.5{0}]\n[[block]]\nmax = [2, 0.5{0}]",
                                                dimensions == 3 ? ", 0.6" : "", x),
                                    dimensions == 3 ? 0.08 : 0.05, {wall}));
      const auto isLeft = [&](const glm::vec3& place) { return place.x < x; };
      const std::ptrdiff_t before = countWhere(simulation, isLeft);
      runFor(simulation, 4);
      EXPECT_EQ(countWhere(simulation, isLeft), before);
      EXPECT_LT(simulation.lastFrame().maxSpeed, 0.3) << x << " in " << dimensions;
    }
  }
}

TEST_P(Shapes, ALightArmUnderWaterSwingsUpAndAHeavyOneDown) {
  for (const int density : {300, 3000}) {
    Simulation simulation(sceneOf(fmt::format("[tank]\nmax = [3, 3]\n[[block]]\nmax = [3, "
                                              "2.4]\n[[body]]\nmin = [1.4, 1]\nmax = [2.3, 1.2]\n"
                                              "pivot = [1.5, 1.1]\ndensity = {}",
                                              density),
                                  0.06));
    runFor(simulation, 8);
    const Solid& arm = simulation.state().solids[0];
    EXPECT_EQ(arm.center, glm::vec3(1.5F, 1.1F, 0));
    EXPECT_NEAR(arm.massCenter().y, density < 1000 ? 1.45 : 0.75, 0.02);
  }
}

// The jet pushes on the blades below the axle. Without a load they come to move about as fast.
TEST_P(Shapes, AGateThatWaterPressesAgainstAStopIsAtRest) {
  Simulation simulation(sceneOf(
      "[tank]\nmax = [4, 2]\n[[block]]\nmax = [1.95, 1]\n[[body]]\nmin = [1.95, 0]\n"
      "max = [2.05, 1.5]\npivot = [2, 1.5]\n[[obstacle]]\nmin = [2.05, 0]\nmax = [2.3, 0.15]",
      0.06));
  runFor(simulation, 4);
  const Solid& gate = *std::ranges::find_if(simulation.state().solids, &Solid::isBody);
  EXPECT_LT(glm::length(gate.lastMotion[1]), 0.005);
}

TEST_P(Shapes, AJetTurnsAWheel) {
  Simulation simulation(sceneOf(
      "[tank]\nmax = [4, 3]\n[[emitter]]\ncenter = [0.9, 1.1]\nvelocity = [4, 1]\nwidth = 0.15\n"
      "[[drain]]\ncenter = [3.6, 0]\nradius = 0.6\n[[body]]\npivot = [2, 1.7]\ndensity = 300\npart "
      "= ["
      "{min = [1.2, 1.66], max = [2.8, 1.74]}, {min = [1.2, 1.66], max = [2.8, 1.74], angle = 60},"
      "{min = [1.2, 1.66], max = [2.8, 1.74], angle = 120}]",
      0.04));
  runFor(simulation, 6);
  EXPECT_THAT(simulation.state().solids[0].spin.z * 0.8,
              testing::AllOf(testing::Gt(2.5), testing::Lt(5.5)));
}

TEST_P(Shapes, NoWaterLeavesADrumThatAMotorTurns) {
  Simulation simulation(sceneOf(
      "[tank]\nmax = [4, 4]\n[[block]]\nmin = [1.05, 1.05]\nmax = [2.95, 1.9]\n[[body]]\npivot = "
      "[2, 2]\nmotor = -2\npart = ["
      "{from = [1, 1], to = [3, 1], radius = 0.01}, {min = [2.99, 1], max = [3.01, 3]},"
      "{points = [[3, 2.99], [3, 3.01], [0.99, 3.01], [0.99, 1], [1.01, 1], [1.01, 2.99]]}]",
      0.05));
  runFor(simulation, 5);
  const Solid& drum = simulation.state().solids[0];
  EXPECT_EQ(drum.spin, glm::vec3(0, 0, -2));
  EXPECT_EQ(countWhere(simulation,
                       [&](const glm::vec3& x) {
                         const glm::vec3 local =
                             glm::abs(glm::conjugate(drum.orientation) * (x - drum.center));
                         return !(std::max(local.x, local.y) < 1);
                       }),
            0);
}

TEST_P(Shapes, TheWaterIsTheSameUnderAnySearchAndThreads) {
  // The sheet is too large to be sampled ahead, so threads fill its field in as they go.
  const auto checksumOf = [&](const std::string& search, int threads) {
    Scene scene = sceneOf(
        "[tank]\nmax = [3, 2, 1.5]\n[[block]]\nmax = [1.5, 1.5, 1.5]\n[[body]]\npivot = [2, 0.8, "
        "0.7]\n"
        "part = [{min = [1.9, 0.3, 0.3], max = [2.1, 1.3, 1.2]}, {center = [2, 1.3, 0.7], radius = "
        "0.2}]",
        0.09,
        {TestMesh::ring(0.3, 0.12, 8).at({1, 1.7, 0.7}, 600),
         TestMesh::sheet(8).at({1, 0, 1}, 0, 50, {0, 0, 5})});
    scene.settings = settingsWith({search}, scene.settings);
    Simulation simulation(scene);
    withThreads(threads, [&] {
      for (int frame = 0; frame < 30; ++frame) simulation.runFrame();
    });
    return simulation.state().checksum();
  };
  EXPECT_EQ(checksumOf("search.method=hash", 1), checksumOf("search.method=kdtree", 3));
}

}  // namespace
}  // namespace sphlab::test
