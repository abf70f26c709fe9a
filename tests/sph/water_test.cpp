// Whole scenes behave like water.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "experiments/validation.h"
#include "io/scenes/scene_file.h"
#include "support/helpers.h"
#include "support/instruction_sets.h"
#include "world/simulation.h"

namespace sphlab::test {
namespace {

constexpr double kGravity = 9.81;

class Waters : public testing::TestWithParam<std::string> {
 protected:
  static Scene sceneWith(const std::string& name, std::vector<std::string> assignments) {
    assignments.push_back("fluid.solver=" + GetParam());
    return test::sceneWith(name, assignments);
  }
};
INSTANTIATE_TEST_SUITE_P(, Waters, testing::Values("pbf", "dfsph"),
                         [](const auto& each) { return each.param; });

template <class Value>
double meanOver(const State& state, const Value& valueOf) {
  double sum = 0;
  for (std::size_t i = 0; i < state.particles.count(); ++i)
    sum += valueOf(state.particles.position[i], state.particles.velocity[i]);
  return sum / static_cast<double>(state.particles.count());
}

double depthOf(const State& state) {
  return 2 * meanOver(state, [](const Point& x, const Point&) { return x[1]; });
}

double energyOf(const State& state) {
  return meanOver(state, [](const Point& x, const Point& v) {
    return kGravity * x[1] + (v[0] * v[0] + v[1] * v[1] + v[2] * v[2]) / 2;
  });
}

void expectInsideTheTank(const State& state) {
  for (std::size_t i = 0; i < state.particles.count(); ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      ASSERT_GE(state.particles.position[i][axis], state.tank.min[axis]);
      ASSERT_LE(state.particles.position[i][axis], state.tank.max[axis]);
    }
  }
}

TEST(Water, BuiltInScenesCompressByUnderOnePercent) {
  for (const std::string& name : builtInSceneNames()) {
    Simulation simulation(loadScene(name));
    EXPECT_LT(runFor(simulation, 0.5), 0.01) << name;
    EXPECT_LT(runFor(simulation, 3), 0.01) << name;
  }
}

TEST(Water, FewStepsMakeItSoftButItNeitherCollapsesNorBoils) {
  Simulation simulation(sceneWith("pool", {"fluid.pbf_steps=2"}));
  const double depth = depthOf(simulation.state());
  runFor(simulation, 10);
  EXPECT_GT(depthOf(simulation.state()), 0.85 * depth);
  EXPECT_LT(simulation.lastFrame().maxSpeed, 0.2);
}

TEST_P(Waters, APoolKeepsItsDepthAndStaysAtRest) {
  StillPool pool;
  withThreads(2, [&] { pool = leavePoolAlone(sceneWith("pool", {}), 30, {kNeverCancel}); });
  EXPECT_NEAR(pool.depthError, 0, 0.005);
  EXPECT_LT(highestFrom(pool.topSpeed, 0), 0.06);
  EXPECT_LT(highestFrom(pool.topSpeed, 5), 0.02);
  EXPECT_LT(pool.pressureError, 0.05);
}

TEST_P(Waters, MatchMartinAndMoyce) {
  const ColumnCollapse column =
      collapseColumn(sceneWith("martin-moyce", {"fluid.spacing=0.04"}), {kNeverCancel});
  EXPECT_LT(column.frontErrors.mean, 0.15);
  EXPECT_LT(column.frontErrors.max, 0.25);
  EXPECT_LT(column.alignedFrontErrors.mean, 0.05);
  EXPECT_LT(column.alignedFrontErrors.max, 0.12);
  EXPECT_LT(column.heightErrors.max, 0.1);
}

TEST_P(Waters, SloshWithThePeriodOfLinearTheory) {
  const Slosh slosh = sloshPool(sceneWith("slosh", {"fluid.particles=4000"}), {kNeverCancel});
  EXPECT_NEAR(slosh.period / slosh.expectedPeriod, 1, 0.03);
}

// At this coarse size the box is four particles high, and water comes late to the probe behind it.
// The splash at H1 falls differently in every run, so the errors are the means of two.
TEST(Water, MatchesKleefsman) {
  std::array<double, 4> rmsErrors{};
  std::array<double, 4> delays{};
  for (const std::string count : {"20000", "20011"}) {
    const Scene scene = sceneWith("kleefsman", {"fluid.particles=" + count});
    std::array<Gauge, 4> probes;
    withThreads(2, [&] { probes = breakDamOnBox(scene, 6, {kNeverCancel}); });
    for (std::size_t k = 0; k < probes.size(); ++k) {
      rmsErrors[k] += probes[k].rmsError / 2;
      delays[k] += (probes[k].arrival - probes[k].expectedArrival) / 2;
    }
  }
  for (std::size_t k = 0; k < 3; ++k) EXPECT_NEAR(delays[k], 0, k == 0 ? 0.15 : 0.1) << k;
  for (const double error : rmsErrors) EXPECT_LT(error, 0.045);
}

TEST(Water, DfsphKeepsItsToleranceAndTakesOverGently) {
  Simulation simulation(sceneWith("pool", {"fluid.particles=3000"}));
  runFor(simulation, 10);
  // Squeezed evenly, which the solver must not undo at once.
  State squeezed = simulation.state();
  for (Point& place : std::span(squeezed.particles.position).first(3000)) place[1] *= 0.992F;
  simulation.restore(squeezed, {});
  simulation.observe();
  ASSERT_GT(simulation.measurements().meanCompression(), 0.004);
  steer(simulation, {"fluid.solver=dfsph"});
  for (int frame = 0; frame < 60; ++frame) ASSERT_LT(simulation.runFrame().maxSpeed, 0.2);
  EXPECT_LT(runFor(simulation, 1), 0.00055);
  steer(simulation, {"fluid.density_error=0.01"});
  EXPECT_LT(runFor(simulation, 1), 0.00015);
}

TEST_P(Waters, SurfaceTensionRoundsADropInAQuarterOfRayleighsPeriod) {
  Scene scene = sceneWith("drop", {"fluid.particles=1500", "fluid.surface_tension=100"});
  scene.tank = {{-3, -3}, {3, 3}};
  scene.blocks = {Block{{{-1, -0.7F}, {1, 0.7F}}}};
  Simulation simulation(scene);
  const State& state = simulation.state();
  const double period =
      2 * std::numbers::pi / std::sqrt(6 * 0.1 / std::pow(2.8 / std::numbers::pi, 1.5));
  while (meanOver(state, [](const Point& x, const Point&) { return x[0] * x[0] - x[1] * x[1]; }) >
             0 &&
         simulation.seconds() < period)
    simulation.runFrame();
  EXPECT_NEAR(simulation.seconds() / period, 0.25, 0.05);
  EXPECT_NEAR(meanOver(state, [](const Point&, const Point& v) { return v[0]; }), 0, 1e-3);
}

TEST_P(Waters, ADamBreakSplashesLosesEnergyAndLevelsOut) {
  for (const std::string name : {"dam-break", "dam-break-3d"}) {
    SCOPED_TRACE(name);
    Simulation simulation(sceneWith(name, {"fluid.particles=1500"}));
    const State& state = simulation.state();
    const Point& tank = state.tank.max;
    const double floorArea = tank[0] * (state.dimensions == 3 ? tank[2] : 1);
    const double layer = floorArea / std::pow(state.spacing, state.dimensions - 1);
    const double level = state.spacing * static_cast<double>(state.particles.count()) / layer;
    const auto countWhere = [&](const auto& holds) {
      return static_cast<double>(std::ranges::count_if(state.cloud().points, holds));
    };

    double energy = energyOf(state);
    double splashed = 0;
    for (int halfSecond = 0; halfSecond < 120; ++halfSecond) {
      // In water as thin as this, a slosh takes minutes to die.
      if (halfSecond == 20) steer(simulation, {"fluid.viscosity=0.02"});
      runFor(simulation, 0.5);
      splashed +=
          countWhere([&](const Point& x) { return x[0] > 0.8 * tank[0] && x[1] > 2 * level; });
      ASSERT_LT(energyOf(state), 1.002 * energy);
      energy = std::min(energy, energyOf(state));
    }
    EXPECT_GT(splashed, 30);
    EXPECT_LT(simulation.lastFrame().maxSpeed, 0.06 * std::sqrt(kGravity * level));
    EXPECT_NEAR(depthOf(state), level, 0.04 * level);
    EXPECT_EQ(countWhere([&](const Point& x) { return x[1] > level + state.spacing; }), 0);
    // Particles do not stack against the floor.
    EXPECT_NEAR(countWhere([&](const Point& x) { return x[1] < 0.9 * state.spacing; }) / layer, 1,
                0.2);
  }
}

TEST_P(Waters, DrainsOffTheCeiling) {
  Simulation simulation(sceneWith("pool", {"fluid.particles=1000", "fluid.gravity=-20"}));
  runFor(simulation, 3);
  EXPECT_GT(depthOf(simulation.state()) / 2, 3.3);
  steer(simulation, {"fluid.gravity=9.81"});
  runFor(simulation, 8);
  for (const Point& position : simulation.state().cloud().points) ASSERT_LT(position[1], 3);
}

TEST(Water, FreeFallIsExactEvenWithTinySteps) {
  Scene scene = sceneWith("pool", {"fluid.spacing=0.001", "fluid.pbf_steps=500"});
  scene.blocks = {Block{{{9, 4}, {9.001F, 4.001F}}}};
  Simulation simulation(scene);
  runFor(simulation, 0.25);
  EXPECT_GT(simulation.lastFrame().steps, 400);
  EXPECT_NEAR(simulation.lastFrame().maxSpeed, kGravity * 0.25, 0.002);
}

TEST(Water, TheStepFollowsTheParticleCount) {
  Simulation coarse(sceneWith("dam-break", {"fluid.particles=1000"}));
  Simulation fine(sceneWith("dam-break", {"fluid.particles=100000"}));
  EXPECT_LT(runFor(coarse, 0.1), 0.01);
  EXPECT_LT(runFor(fine, 0.1), 0.01);
  EXPECT_GT(fine.lastFrame().steps, coarse.lastFrame().steps);
  EXPECT_LE(fine.lastFrame().steps, 4);
  Simulation deep(sceneWith("dam-break-3d", {"fluid.particles=100000"}));
  EXPECT_LT(runFor(deep, 0.1), 0.005);
  EXPECT_EQ(deep.lastFrame().steps, 1);
  EXPECT_LT(fine.lastFrame().maxSpeed, 4);
}

TEST_P(Waters, AHandfulOfParticlesIsCalm) {
  for (const std::string name : {"dam-break", "dam-break-3d", "pool"}) {
    for (const std::string count : {"1", "2", "3", "7", "9", "30"}) {
      Simulation simulation(sceneWith(name, {"fluid.particles=" + count}));
      const double energy = energyOf(simulation.state());
      runFor(simulation, 3);
      expectInsideTheTank(simulation.state());
      EXPECT_LT(energyOf(simulation.state()), 1.02 * energy) << name << " with " << count;
    }
  }
}

TEST_P(Waters, EveryInstructionSetGivesTheSameFlow) {
  for (const std::string name : {"dam-break", "dam-break-3d"}) {
    std::vector<double> depths;
    forEachInstructionSet([&] {
      Simulation simulation(sceneWith(name, {"fluid.particles=1001"}));
      runFor(simulation, 0.6);
      depths.push_back(depthOf(simulation.state()));
    });
    for (const double depth : depths) EXPECT_NEAR(depth, depths.front(), 0.005) << name;
  }
}

TEST_P(Waters, TheBrushDragsTheWaterAlongAndLetsGo) {
  for (const std::string name : {"pool", "dam-break-3d"}) {
    Simulation simulation(sceneWith(name, {"fluid.particles=2000", "fluid.gravity=0"}));
    for (int frame = 0; frame < 15; ++frame) {
      simulation.apply(UseTool{Tool::kStir, {1 + 0.05F * static_cast<float>(frame), 1, 1}, 0.6F});
      EXPECT_TRUE(simulation.runFrame().stirred);
    }
    EXPECT_GT(meanOver(simulation.state(), [](const Point&, const Point& v) { return v[0]; }),
              0.01);
    EXPECT_GT(simulation.lastFrame().maxSpeed, 2);
    simulation.apply(Release{});
    EXPECT_FALSE(simulation.runFrame().stirred);
  }
}

TEST(Brush, AWholeDragBetweenTwoFramesStillStirs) {
  Simulation simulation(sceneWith("pool", {"fluid.particles=2000"}));
  for (const Command& command :
       std::vector<Command>{UseTool{Tool::kStir, {1, 1, 0}, 0.5F},
                            UseTool{Tool::kStir, {2, 1, 0}, 0.5F}, Release{}}) {
    simulation.apply(command);
  }
  EXPECT_GT(simulation.runFrame().maxSpeed, 1);
  EXPECT_FALSE(simulation.runFrame().stirred);
}

TEST_P(Waters, SurvivesWildMouseAndSliders) {
  for (const std::string name : {"dam-break", "dam-break-3d", "pool"}) {
    SCOPED_TRACE(name);
    std::mt19937 random(8);
    const auto between = [&](float low, float high) {
      return std::uniform_real_distribution<float>(low, high)(random);
    };
    Simulation simulation(sceneWith(name, {"fluid.particles=1500"}));
    for (int frame = 0; frame < 600; ++frame) {
      if (frame % 4 == 0) {
        simulation.apply(UseTool{
            Tool::kStir, {between(-4, 14), between(-3, 6), between(-1, 4)}, between(0.1F, 8)});
      }
      if (frame % 25 == 0)
        steer(simulation, {"fluid.gravity=" + std::to_string(between(-30, 30)),
                           "fluid.viscosity=" + std::to_string(std::pow(between(0, 1), 8))});
      const FrameRecord& record = simulation.runFrame();
      ASSERT_LT(record.maxSpeed, 60);
      ASSERT_LT(record.meanCompression, 0.15);
    }
    expectInsideTheTank(simulation.state());

    simulation.apply(Release{});
    steer(simulation, {"fluid.gravity=9.81", "fluid.viscosity=0.001"});
    runFor(simulation, 20);
    EXPECT_LT(runFor(simulation, 1), 0.01);
    EXPECT_LT(simulation.lastFrame().maxSpeed, 4);
  }
}

}  // namespace
}  // namespace sphlab::test
