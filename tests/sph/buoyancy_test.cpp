// Bodies rise, sink or stay as their weight and the water's pressure have them.
#include <fmt/format.h>

#include "sph/liquids.h"

namespace sphlab::test {
namespace {

TEST_P(Liquids, LetEveryShapeRiseOrSinkByATenthOfItsWeight) {
  for (const bool isFlat : {true, false}) {
    const auto at = [&](double x, double y, double z) {
      return isFlat ? fmt::format("[{}, {}]", x, y) : fmt::format("[{}, {}, {}]", x, y, z);
    };
    for (const bool rises : {true, false}) {
      const double y = rises ? 0.3 : 1.5;
      for (const std::string& form :
           {fmt::format("shape = 'ball'\ncenter = {}\nradius = 0.3", at(1.2, y, 1)),
            fmt::format("shape = 'capsule'\nfrom = {}\nto = {}\nradius = 0.3", at(0.9, y, 1),
                        at(1.5, y, 1)),
            fmt::format("min = {}\nmax = {}", at(0.8, y - 0.3, 0.6), at(1.6, y + 0.3, 1.4))}) {
        Simulation simulation(sceneOf(fmt::format(
            "[tank]\nmax = {}\n[fluid]\nspacing = {}\n[[block]]\nmax = {}\n[[body]]\ndensity = "
            "{}\n{}",
            at(2.4, 3, 2), isFlat ? 0.08 : 0.16, at(2.4, 2, 2), rises ? 900 : 1100, form)));
        runFor(simulation, 9);
        const Solid& body = simulation.state().solids[0];
        // A capsule may land on its end.
        EXPECT_NEAR(rises ? body.center.y : body.bounds().min[1], rises ? 1.78 : 0,
                    rises ? 0.2 : 0.05)
            << form;
      }
    }
  }
}

TEST_P(Liquids, LetABoxRiseOrSinkInACornerOfTheTank) {
  for (const bool rises : {true, false}) {
    const int y = rises ? 0 : 6;
    Simulation simulation(sceneOf(fmt::format(
        "[tank]\nmax = [10, 14, 10]\n[fluid]\nspacing = 0.666667\n[[block]]\nmax = [10, 10, 10]\n"
        "[[body]]\nmin = [0, {}, 0]\nmax = [3, {}, 3]\ndensity = {}",
        y, y + 3, rises ? 900 : 1100)));
    runFor(simulation, 30);
    EXPECT_NEAR(simulation.state().solids[0].center.y, rises ? 8.7 : 1.5, 0.6);
  }
}

// Rows of the grid's nodes lie at every 0.27 m.
TEST_P(Liquids, LetAThinPlateSinkOrLeaveTheFloorByATenthOfItsWeight) {
  const auto reaches = [](double height, const std::string& body) {
    Simulation simulation(sceneOf(
        "[tank]\nmax = [2, 3]\n[fluid]\nspacing = 0.07\n[[block]]\nmax = [2, 1.2]\n[[body]]\n" +
        body));
    const Solid& plate = simulation.state().solids[0];
    const bool rises = height > plate.center.y;
    while ((height > plate.center.y) == rises && simulation.seconds() < 40) runFor(simulation, 0.1);
    return simulation.seconds() < 40;
  };
  EXPECT_TRUE(reaches(0.06, "min = [0.6, 0.5]\nmax = [1.4, 0.53]\ndensity = 1100"));
  EXPECT_TRUE(reaches(1, "min = [0.6, 0]\nmax = [1.4, 0.03]\ndensity = 900"));
}

TEST_P(Liquids, LetBodiesAsSmallAsTheirParticlesSinkFromTheSurfaceAndRiseToIt) {
  for (const std::string form :
       {"min = [0.6, {0}]\nmax = [1.4, {1}]", "shape = 'ball'\ncenter = [1, {0}]\nradius = 0.02"}) {
    for (const bool rises : {true, false}) {
      const double start = rises ? 0.3 : 0.86;
      Simulation simulation(sceneOf(
          fmt::format("[tank]\nmax = [2, 2]\n[fluid]\nspacing = 0.07\n[[block]]\nmax = [2, 0.84]\n"
                      "[[body]]\ndensity = {}\n{}",
                      rises ? 900 : 1100, fmt::format(fmt::runtime(form), start, start + 0.03))));
      runFor(simulation, 20);
      const State& state = simulation.state();
      const float surface = boundsOf(state.cloud().points).max[1];
      const Box body = state.solids[0].trueShape().bounds();
      EXPECT_NEAR(rises ? body.max[1] : body.min[1], rises ? surface : 0, 0.05) << form;
    }
  }
}

TEST_P(Liquids, SoakAPlateOnTheFloorInTheLiquidThatIsThere) {
  Simulation simulation(
      sceneOf("[tank]\nmax = [2, 2]\n[fluid]\nspacing = 0.07\n[[block]]\nmax = [2, 1]\n"
              "density = 700\n[[body]]\nmin = [0.6, 0]\nmax = [1.4, 0.03]\ndensity = 780"));
  runFor(simulation, 1);
  EXPECT_TRUE(simulation.state().solids[0].sinks());
}

// By Stokes's law it would sink at about 1 cm/s.
TEST_P(Liquids, HoldBackASlightlyHeavyBallIfTheyAreThick) {
  Simulation simulation(
      sceneOf("[tank]\nmax = [2, 2]\n[fluid]\nspacing = 0.07\nviscosity = 0.3\n[[block]]\n"
              "max = [2, 1.4]\n[[body]]\nshape = 'ball'\ncenter = [1, 0.7]\nradius = 0.1\n"
              "density = 1100"));
  runFor(simulation, 1);
  const float before = simulation.state().solids[0].center.y;
  runFor(simulation, 2);
  EXPECT_NEAR(before - simulation.state().solids[0].center.y, 0.02, 0.03);
}

TEST_P(Liquids, CarryAHeavyHullWhoseRimIsASpacingAboveThem) {
  Simulation simulation(sceneOf(
      "[tank]\nmax = [5, 2]\n[fluid]\nspacing = 0.1\n[[block]]\nmax = [1.5, 1]\n[[block]]\n"
      "min = [3.5, 0]\nmax = [5, 1]\n[[block]]\nmin = [1.5, 0]\nmax = [3.5, 0.5]\n[[body]]\n"
      "density = 1786\nshape = 'polygon'\npoints = [[1.5, 0.5], [3.5, 0.5], [3.5, 1.1], [3.3, "
      "1.1], "
      "[3.3, 0.7], [1.7, 0.7], [1.7, 1.1], [1.5, 1.1]]"));
  runFor(simulation, 10);
  EXPECT_NEAR(simulation.state().solids[0].trueShape().bounds().max[1], 1.1, 0.04);
}

TEST_P(Liquids, ShootNoJetsWhenABoxLeavesTheFloor) {
  Simulation simulation(
      sceneOf("[tank]\nmax = [2, 3]\n[fluid]\nspacing = 0.07\n[[block]]\nmax = [2, 2]\n"
              "[[body]]\nmin = [0.6, 0]\nmax = [1.4, 0.4]\ndensity = 900"));
  const std::size_t count = simulation.state().particles.count();
  double fastest = 0;
  for (int frame = 0; frame < 180; ++frame)
    fastest = std::max(fastest, simulation.runFrame().maxSpeed);
  EXPECT_GT(simulation.state().solids[0].center.y, 0.6);
  EXPECT_LT(fastest, 0.5 * std::sqrt(2 * 9.81 * 2));  // Of water that rushes into a void.
  EXPECT_EQ(simulation.state().particles.count(), count);
}

TEST_P(Liquids, FillTheGapUnderABodyOnlyFromItsOwnVessel) {
  Simulation simulation(sceneOf(
      "[tank]\nmax = [3, 3]\n[fluid]\nspacing = 0.06\n[[block]]\nmax = [1.5, 1.2]\n[[block]]\n"
      "min = [1.52, 0]\nmax = [3, 1.3]\n[[body]]\nmin = [0.5, 0]\nmax = [1.4, 0.3]\ndensity = 800\n"
      "[[obstacle]]\nmin = [1.5, 0]\nmax = [1.52, 3]"));
  const auto before = countLeftOf(simulation.state(), 1.51F);
  runFor(simulation, 3);
  EXPECT_GT(std::ranges::find_if(simulation.state().solids, &Solid::isBody)->center.y, 0.5);
  EXPECT_EQ(countLeftOf(simulation.state(), 1.51F), before);
}

TEST_P(Liquids, HoldALightPlugDownOnItsDrain) {
  Simulation simulation(sceneOf(
      "[tank]\nmax = [3, 2.5]\n[fluid]\nspacing = 0.05\n[[block]]\nmin = [0, 1.1]\nmax = [3, 2]\n"
      "[[body]]\nmin = [1.1, 1.1]\nmax = [1.9, 1.3]\ndensity = 700\n"
      "[[obstacle]]\nmin = [0, 1]\nmax = [1.3, 1.1]\n[[obstacle]]\nmin = [1.7, 1]\nmax = [3, "
      "1.1]"));
  runFor(simulation, 4);
  EXPECT_NEAR(std::ranges::find_if(simulation.state().solids, &Solid::isBody)->center.y, 1.2, 0.01);
}

TEST_P(Liquids, LiftBodiesThatCloseOffAPocketBetweenThem) {
  Simulation simulation(
      sceneOf("[tank]\nmax = [2.6, 3]\n[fluid]\nspacing = 0.06\n[[block]]\nmin = [0, 0.8]\nmax = "
              "[2.6, 2.2]\n"
              "[[body]]\nshape = 'ball'\ncenter = [0.4, 0.4]\nradius = 0.4\n"
              "[[body]]\nmin = [0.8, 0]\nmax = [1.8, 0.6]"));
  runFor(simulation, 8);
  for (const Solid& body : simulation.state().solids) EXPECT_GT(body.center.y, 1.2);
}

TEST_P(Liquids, BearASteelLid) {
  Simulation simulation(
      sceneOf("[tank]\nmax = [2, 4]\n[fluid]\nparticles = 1600\n[[block]]\nmax = [2, 2]\n"
              "[[body]]\nmin = [0, 2]\nmax = [2, 3]\ndensity = 7800"));
  for (int tenth = 0; tenth < 20; ++tenth) {
    runFor(simulation, 0.1);
    ASSERT_NEAR(simulation.state().solids[0].center.y, 2.5, tenth < 5 ? 0.06 : 0.02) << tenth;
  }
  EXPECT_LT(runFor(simulation, 0.5), 0.01);
}

TEST_P(Liquids, DoNotMoveWhatFrictionHolds) {
  const std::string tank = "[tank]\nmax = [3, 2]\n[fluid]\nspacing = 0.05\n";
  for (const std::string rest :
       {// A dam, and a lid over a hole.
        "[[body]]\nmin = [1.2, 0]\nmax = [1.6, 1]\ndensity = 2500\n[[block]]\nmax = [1.2, 0.5]",
        "[[body]]\nmin = [1.3, 1]\nmax = [1.7, 1.1]\ndensity = 1200\n"
        "[[block]]\nmin = [0, 1]\nmax = [3, 1.5]\n[[obstacle]]\nmin = [0, 0.9]\nmax = [1.4, 1]\n"
        "[[obstacle]]\nmin = [1.6, 0.9]\nmax = [3, 1]"}) {
    Simulation simulation(sceneOf(tank + rest));
    const Solid& body = *std::ranges::find_if(simulation.state().solids, &Solid::isBody);
    runFor(simulation, 25);
    EXPECT_LT(glm::distance(body.center, body.home), 0.005) << rest;
  }
}

TEST_P(Liquids, LetARaftAndThePlateUnderItComeToRestAtTheirDraft) {
  const std::string raft = "[[body]]\nmin = [0.7, 1.02]\nmax = [2.3, 1.42]\ndensity = 500\n";
  const std::string plate = "[[body]]\nmin = [0.9, 0.82]\nmax = [2.1, 1.02]\ndensity = 900\n";
  for (const bool isRaftFirst : {true, false}) {
    Simulation simulation(
        sceneOf("[tank]\nmax = [3, 2]\n[fluid]\nspacing = 0.05\n[[block]]\nmax = [3, 1.2]\n" +
                (isRaftFirst ? raft + plate : plate + raft)));
    runFor(simulation, 20);
    EXPECT_LT(topSpeedOf(simulation), 0.06) << isRaftFirst;
    const State& state = simulation.state();
    const double displaced = 1.6 * 0.4 * 0.5 + 1.2 * 0.2 * 0.9;
    const double level =
        (static_cast<double>(state.particles.count()) * 0.05 * 0.05 + displaced) / 3;
    EXPECT_NEAR(level - (state.solids[isRaftFirst ? 0 : 1].center.y - 0.2),
                (displaced - 1.2 * 0.2) / 1.6, 0.0125)
        << isRaftFirst;
  }
}

TEST_P(Liquids, LeaveACrateWhereItStandsOnARaft) {
  Simulation simulation(
      sceneOf("[tank]\nmax = [4, 2]\n[fluid]\nspacing = 0.05\n[[block]]\nmax = [4, 1]\n"
              "[[body]]\nmin = [1, 0.87]\nmax = [3, 1.17]\ndensity = 400\n"
              "[[body]]\nmin = [2.1, 1.17]\nmax = [2.4, 1.47]\ndensity = 700"));
  runFor(simulation, 40);
  const Solid& raft = simulation.state().solids[0];
  const Solid& crate = simulation.state().solids[1];
  EXPECT_NEAR((glm::conjugate(raft.orientation) * (crate.center - raft.center)).x, 0.25, 0.003);
  EXPECT_NEAR(crate.lastMotion[0].y, raft.lastMotion[0].y, 0.012);
}

TEST_P(Liquids, LeaveAHeavyBoxOnALightOneIfTogetherTheyWeighAsMuch) {
  Simulation simulation(
      sceneOf("[tank]\nmax = [2, 2.4]\n[fluid]\nspacing = 0.04\nviscosity = 0.1\n[[block]]\n"
              "max = [2, 2]\n[[body]]\nmin = [0.7, 0.8]\nmax = [1.3, 1]\ndensity = 500\n"
              "[[body]]\nmin = [0.7, 1]\nmax = [1.3, 1.2]\ndensity = 1500"));
  runFor(simulation, 5);
  EXPECT_NEAR(simulation.state().solids[0].center.y, 0.9, 0.02);
}

// By Stokes's law, the speed is in proportion to the difference in density.
TEST_P(Liquids, DragLightAndHeavyBodiesAlikeIfTheyAreThick) {
  const auto speedPerContrast = [](double density) {
    Simulation simulation(sceneOf(fmt::format(
        "[tank]\nmax = [2, 2.4]\n[fluid]\nspacing = 0.04\nviscosity = 1\n[[block]]\nmax = [2, 2]\n"
        "[[body]]\nshape = 'ball'\ncenter = [1, 1]\nradius = 0.24\ndensity = {}",
        density)));
    const Solid& ball = simulation.state().solids[0];
    runFor(simulation, 0.5);
    const float before = ball.center.y;
    runFor(simulation, 1);
    return (ball.center.y - before) / (1 - density / 1000);
  };
  EXPECT_NEAR(speedPerContrast(250) / speedPerContrast(2000), 1, 0.2);
}

}  // namespace
}  // namespace sphlab::test
