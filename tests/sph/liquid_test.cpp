// Water has no strength, and obeys the textbook's formulas, with both solvers.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/vector.h"
#include "experiments/textbook_cases.h"
#include "experiments/validation.h"
#include "io/experiment_data.h"
#include "sph/liquids.h"

namespace sphlab::test {
namespace {

INSTANTIATE_TEST_SUITE_P(, Liquids, testing::Values("pbf", "dfsph"),
                         [](const auto& each) { return each.param; });

TEST_P(Liquids, FallAsFastAsGravityHasThem) {
  const FreeFall fall = dropFreely(solved(experimentScene("fall")), {kNeverCancel});
  EXPECT_NEAR(fall.water, 0, 0.01);
  EXPECT_NEAR(fall.ball, 0, 0.01);
}

TEST_P(Liquids, LevelOutInConnectedVessels) {
  EXPECT_NEAR(levelDifference(solved(experimentScene("vessels")), {kNeverCancel}), 0, 1.0 / 3);

  Simulation deep(
      sceneOf("[tank]\nmax = [6.4, 4, 2]\n[fluid]\nspacing = 0.2\n[[block]]\nmax = [3, 3, 2]\n"
              "[[obstacle]]\nmin = [3, 0.4, 0]\nmax = [3.4, 5, 2]"));
  runFor(deep, 25);
  constexpr double kLayer = 15 * 10;
  const auto left = static_cast<double>(countLeftOf(deep.state(), 3.2F));
  EXPECT_NEAR(left, static_cast<double>(deep.state().particles.count()) - left, kLayer / 3);
}

TEST_P(Liquids, FloatBoxesWhereArchimedesPutsThem) {
  const Floating errors = floatBodies(solved(experimentScene("archimedes")), {kNeverCancel});
  for (const double error : {errors.halfDensity, errors.lighter, errors.heavier})
    EXPECT_NEAR(error, 0, 0.06);
}

TEST_P(Liquids, CanBeStirredInATankThatTheyFill) {
  Simulation simulation(
      sceneOf("[tank]\nmax = [3, 2]\n[fluid]\nspacing = 0.05\n[[block]]\nmax = [3, 2]\n[[body]]\n"
              "shape = 'ball'\ncenter = [1, 1]\nradius = 0.25\ndensity = 300\n[[paddle]]\n"
              "min = [2, 0.5]\nmax = [2.1, 1.5]\nswing = [0.4, 0]\nperiod = 2"));
  EXPECT_LT(runFor(simulation, 6), 0.015);
  EXPECT_LT(std::ranges::find_if(simulation.state().solids, &Solid::isBody)->center.y, 1.78);
}

TEST_P(Liquids, HaveTheViscosityThatIsGiven) {
  for (const std::string viscosity : {"1", "0.4"}) {
    const Scene scene = solved(experimentScene("film"), {"fluid.viscosity=" + viscosity});
    EXPECT_NEAR(filmSpeedError(scene, {kNeverCancel}), 0, 0.1) << viscosity;
  }
}

// A step then has a hundred passes of viscosity, over a lattice that never gives way.
TEST_P(Liquids, StayAtRestHoweverThickTheyAre) {
  for (const std::string viscosity : {"0.6", "1"}) {
    Simulation simulation(
        sceneOf("[tank]\nmax = [0.6, 0.4, 0.6]\n[[block]]\nmax = [0.6, 0.28, 0.6]\n[fluid]\n"
                "spacing = 0.02\nviscosity = " +
                viscosity));
    for (int frame = 0; frame < 8; ++frame)
      ASSERT_LT(simulation.runFrame().maxSpeed, 0.1) << viscosity;
  }
}

TEST_P(Liquids, RunOutAsTorricelliSays) {
  withThreads(2, [] {
    EXPECT_NEAR(dischargeCoefficient(solved(experimentScene("gate")), {kNeverCancel}), 0.575,
                0.075);
  });
}

TEST_P(Liquids, KeepTheSpinOfADrop) {
  Scene scene = sceneOf(
      "[tank]\nmax = [0.01, 0.01]\n[fluid]\nspacing = 0.0002\ngravity = 0\nviscosity = 1e-6\n"
      "surface_tension = 0.072\n[[block]]\nmin = [0.004, 0.004]\nmax = [0.006, 0.005]\n"
      "velocity = [0.01, 0]\n[[block]]\nmin = [0.004, 0.005]\nmax = [0.006, 0.006]\n"
      "velocity = [-0.01, 0]");
  Simulation simulation(scene);
  const auto angularMomentum = [&] {
    const State& state = simulation.state();
    const glm::vec3 center = centerOfMass(state);
    double sum = 0;
    for (std::size_t i = 0; i < state.particles.count(); ++i) {
      sum += glm::cross(toVector(state.particles.position[i]) - center,
                        toVector(state.particles.velocity[i]))
                 .z;
    }
    return sum;
  };
  const double before = angularMomentum();
  runFor(simulation, 0.2);
  EXPECT_NEAR(angularMomentum() / before, 1, 0.05);
  EXPECT_LT(simulation.lastFrame().maxSpeed, 0.015);
}

TEST_P(Liquids, FlowTheSameInAHugeTankAtNoMoreCost) {
  const auto flowIn = [](const std::string& tank) {
    auto simulation = std::make_unique<Simulation>(
        sceneOf("[fluid]\nspacing = 0.05\n[[block]]\nmax = [3, 3]\n[tank]\nmax = " + tank));
    runFor(*simulation, 1.5);
    return simulation;
  };
  const auto small = flowIn("[16, 4]");
  const auto huge = flowIn("[2000, 1000]");
  EXPECT_NEAR(centerOfMass(huge->state()).x / centerOfMass(small->state()).x, 1, 0.01);
  EXPECT_LE(huge->lastFrame().steps, small->lastFrame().steps + 1);
  EXPECT_LT(huge->memoryBytes(), 2 * small->memoryBytes());
}

}  // namespace
}  // namespace sphlab::test
