// Still water stays still, whatever stands in it.
#include <fmt/format.h>

#include <random>

#include "sph/liquids.h"

namespace sphlab::test {
namespace {

// A wall between two points.
std::string wallOf(const glm::dvec2& from, const glm::dvec2& to, double thickness) {
  const glm::dvec2 half(glm::distance(from, to) / 2, thickness / 2);
  const glm::dvec2 low = (from + to) / 2.0 - half;
  const glm::dvec2 high = (from + to) / 2.0 + half;
  return fmt::format("[[obstacle]]\nmin = [{}, {}]\nmax = [{}, {}]\nangle = {}\n", low.x, low.y,
                     high.x, high.y, glm::degrees(std::atan2(to.y - from.y, to.x - from.x)));
}

std::string capsulesAlong(const std::vector<glm::dvec2>& points) {
  std::string text;
  for (std::size_t k = 1; k < points.size(); ++k) {
    text += fmt::format(
        "[[obstacle]]\nshape = 'capsule'\nfrom = [{}, {}]\nto = [{}, {}]\nradius = 0.01\n",
        points[k - 1].x, points[k - 1].y, points[k].x, points[k].y);
  }
  return text;
}

double depthBetween(const State& state, float left, float right) {
  double sum = 0;
  double count = 0;
  for (const Point& point : state.cloud().points) {
    if (point[0] < left || point[0] > right) continue;
    sum += point[1];
    ++count;
  }
  return 2 * sum / count;
}

const char* const kSmallPool =
    "[tank]\nmax = [1.96, 2]\n[fluid]\nspacing = 0.07\n[[block]]\nmax = [1.96, 0.98]\n";

TEST_P(Liquids, StayStillOverASlope) {
  Simulation simulation(
      sceneOf("[tank]\nmax = [8, 3]\n[fluid]\nparticles = 3000\n[[block]]\nmax = [8, 1.5]\n"
              "[[obstacle]]\nmin = [2.5, -0.9]\nmax = [10, 0.95]\nangle = 20"));
  runFor(simulation, 20);
  EXPECT_LT(rmsSpeedOf(simulation.state()), 0.02);
}

TEST_P(Liquids, StayStillUnderAnyPlateThatDipsIntoThem) {
  std::mt19937 random(5);
  const auto within = [&](double low, double high) {
    return std::lerp(low, high, static_cast<double>(random() % 1000) / 1000);
  };
  double mean = 0;
  for (int trial = 0; trial < 8; ++trial) {
    const double low = within(0.7, 0.85);
    const double high = low + within(0.02, 0.2);
    const std::string plate =
        fmt::format("min = [0.6, {}]\nmax = [1.4, {}]\nangle = {}", low, high, trial * 11);
    Simulation simulation(
        sceneOf("[tank]\nmax = [2, 2]\n[fluid]\nspacing = 0.07\n[[block]]\nmax = [2, "
                "0.84]\n[[obstacle]]\n" +
                plate));
    runFor(simulation, 12);
    const double speed = topSpeedOf(simulation);
    EXPECT_LT(speed, 0.25) << plate;
    mean += speed / 8;
  }
  EXPECT_LT(mean, 0.1);
}

TEST_P(Liquids, ComeToRestAroundAFloatingBall) {
  Simulation simulation(
      sceneOf("[tank]\nmax = [2, 2]\n[fluid]\nspacing = 0.07\n[[block]]\nmax = [2, 0.98]\n"
              "[[body]]\nshape = 'ball'\ncenter = [0.9, 1.3]\nradius = 0.2"));
  runFor(simulation, 45);
  EXPECT_LT(topSpeedOf(simulation), 0.1);
}

TEST_P(Liquids, StayStillOnBothSidesOfAThinWall) {
  for (const float x : {2.0F, 2.06F, 2.13F}) {  // On a node, and between two.
    Simulation simulation(sceneOf(fmt::format(
        "[tank]\nmax = [4, 4]\n[fluid]\nspacing = 0.05\n[[block]]\nmax = [{0}, 3]\n[[block]]\n"
        "min = [{0}, 0]\nmax = [4, 0.6]\n[[obstacle]]\nmin = [{1}, -1]\nmax = [{2}, 5]",
        x, x - 0.005F, x + 0.005F)));
    const std::ptrdiff_t left = countLeftOf(simulation.state(), x);
    runFor(simulation, 8);
    EXPECT_EQ(countLeftOf(simulation.state(), x), left) << x;
    EXPECT_LT(rmsSpeedOf(simulation.state()), 0.04) << x;
  }
}

TEST_P(Liquids, LetASunkenBodyLieStill) {
  for (const std::string body :
       {"max = [1.4, 0.4]\ndensity = 1125", "max = [1.4, 0.03]\ndensity = 1420"}) {
    Simulation simulation(
        sceneOf("[tank]\nmax = [2, 3]\n[fluid]\nspacing = 0.07\n[[block]]\nmax = [2, "
                "1.5]\n[[body]]\nmin = [0.6, 0]\n" +
                body));
    for (int tenth = 0; tenth < 60; ++tenth) {
      runFor(simulation, 0.1);
      ASSERT_LT(simulation.state().solids[0].trueShape().bounds().min[1], 0.035) << body << tenth;
    }
    EXPECT_LT(rmsSpeedOf(simulation.state()), 0.06) << body;
  }
}

TEST_P(Liquids, CalmDownUnderABoxThatFloatsJustAboveTheFloor) {
  Simulation simulation(
      sceneOf("[tank]\nmax = [3, 1]\n[fluid]\nspacing = 0.05\n[[block]]\nmax = [3, 0.25]\n"
              "[[body]]\nmin = [1.2, 0]\nmax = [1.8, 0.3]\ndensity = 500"));
  runFor(simulation, 20);
  for (int frame = 0; frame < 120; ++frame) ASSERT_LT(simulation.runFrame().maxSpeed, 0.5);
}

TEST_P(Liquids, StayStillAroundTheEndsOfThinWalls) {
  double mean = 0;
  for (int trial = 0; trial < 6; ++trial) {
    const double shift = 0.045 * trial;
    Simulation simulation(sceneOf(kSmallPool + wallOf({0.3, 0.15}, {1.1, 0.17 + shift}, 0.05) +
                                  wallOf({1.3, 0.3}, {1.4 + shift, 1.2}, 0.03)));
    runFor(simulation, 12);
    mean += topSpeedOf(simulation) / 6;
  }
  EXPECT_LT(mean, 0.08);
}

// The walls are nearer to each other than the grid's nodes, and the pipe holds none or a few.
TEST_P(Liquids, AreNotPumpedThroughANarrowPipe) {
  for (const auto& [x, lean, width] :
       {std::array{0.88, 0.0, 0.2}, std::array{0.6, 0.55, 0.3}, std::array{0.7, 0.6, 0.34}}) {
    Simulation simulation(sceneOf(kSmallPool + wallOf({x, 0.2}, {x + lean, 0.8}, 0.03) +
                                  wallOf({x + width, 0.2}, {x + width + lean, 0.8}, 0.03)));
    runFor(simulation, 10);
    EXPECT_LT(topSpeedOf(simulation), 0.12) << x;
  }
}

TEST_P(Liquids, RunCalmlyThroughASlantedPipe) {
  std::string text =
      "[tank]\nmax = [2, 1.6]\n[fluid]\nspacing = 0.03\n[[block]]\nmax = [0.5, 1.4]\n"
      "[[block]]\nmin = [1.5, 0]\nmax = [2, 0.8]\n" +
      wallOf({0.5, 0.15}, {1.5, 0.7}, 0.02) + wallOf({0.5, 0.27}, {1.5, 0.82}, 0.02);
  for (const auto& [x, mouth] : {std::pair(0.5, 0.15), std::pair(1.5, 0.7)})
    text += wallOf({x, -0.1}, {x, mouth}, 0.02) + wallOf({x, mouth + 0.12}, {x, 1.7}, 0.02);
  Simulation simulation(sceneOf(text));
  const std::ptrdiff_t left = countLeftOf(simulation.state(), 1);
  for (int frame = 0; frame < 300; ++frame)
    ASSERT_LT(simulation.runFrame().maxSpeed, 1.5 * std::sqrt(2 * 9.81 * 1.4)) << frame;
  EXPECT_LT(countLeftOf(simulation.state(), 1), left - 50);
}

// The pipe is 2.5 to 3.5 spacings wide, so that it can pass between the nodes.
TEST_P(Liquids, LevelOutThroughAnyNarrowPipe) {
  for (int trial = 0; trial < 9; ++trial) {
    const double width = 0.1 + 0.005 * trial;
    const glm::dvec2 inlet(0.5, 0.15 + 0.018 * trial);
    const glm::dvec2 outlet = inlet + glm::dvec2(0.7, trial % 3 == 0 ? 0 : 0.15);
    const glm::dvec2 knee = (inlet + outlet) / 2.0 - glm::dvec2(0, trial % 3 == 2 ? 0.12 : 0);
    const glm::dvec2 up(0, width);
    Simulation simulation(
        sceneOf("[tank]\nmax = [1.8, 1.7]\n[fluid]\nspacing = 0.04\n[[block]]\nmax = [0.5, 1.25]\n"
                "[[block]]\nmin = [1.2, 0]\nmax = [1.8, 0.85]\n" +
                capsulesAlong({{0.5, -0.1}, inlet, knee, outlet, {1.2, -0.1}}) +
                capsulesAlong({{0.5, 1.8}, inlet + up, knee + up, outlet + up, {1.2, 1.8}})));
    runFor(simulation, 20);
    EXPECT_LT(topSpeedOf(simulation), 0.25) << trial;
    EXPECT_NEAR(depthBetween(simulation.state(), 0, 0.5F),
                depthBetween(simulation.state(), 1.2F, 1.8F), 0.02)
        << trial;
  }
}

// The round numbers put nodes right in the middle of its walls.
TEST_P(Liquids, ComeToRestInAThinWalledCone) {
  Simulation simulation(
      sceneOf("[tank]\nmax = [3, 3]\n[fluid]\nspacing = 0.05\n[[block]]\nmin = [1.2, 1.9]\nmax = "
              "[1.8, 2.6]\n" +
              capsulesAlong({{1, 2.6}, {1.5, 0.6}, {2, 2.6}})));
  runFor(simulation, 25);
  EXPECT_LT(topSpeedOf(simulation), 0.2);
  EXPECT_LT(runFor(simulation, 0.5), 0.005);
}

TEST_P(Liquids, StayStillBehindAWallThatEndsJustAboveTheFloor) {
  for (const double x : {0.8, 0.87, 0.94}) {
    Simulation simulation(sceneOf(
        fmt::format("[tank]\nmax = [2, 1.5]\n[fluid]\nspacing = 0.05\n[[block]]\nmax = [{}, 0.9]\n",
                    x) +
        wallOf({x, 0.033}, {x, 1.4}, 0.05)));
    runFor(simulation, 8);
    EXPECT_LT(topSpeedOf(simulation), 0.2) << x;
  }
}

TEST_P(Liquids, KeepTheirVolumeAmongPins) {
  std::string text = kSmallPool;
  for (int pin = 0; pin < 15; ++pin) {
    text += fmt::format("[[obstacle]]\nshape = 'ball'\ncenter = [{}, {}]\nradius = 0.04\n",
                        0.2 + 0.11 * pin, 0.2 + 0.27 * (pin % 3));
  }
  Simulation simulation(sceneOf(text));
  runFor(simulation, 5);
  EXPECT_LT(runFor(simulation, 1), 0.003);
}

TEST_P(Liquids, LeaveADropAtRestInAWedge) {
  for (const std::string& sides :
       {wallOf({0, 0.1}, {0.2, 1.5}, 0.1),
        wallOf({0.1, 0}, {0, 1.5}, 0.05) + wallOf({0.1, 0}, {0.35, 1.5}, 0.05)}) {
    Simulation simulation(
        sceneOf("[tank]\nmax = [1, 2]\n[fluid]\nspacing = 0.07\n[[block]]\n"
                "min = [0.05, 1.6]\nmax = [0.12, 1.67]\n" +
                sides));
    runFor(simulation, 2);
    EXPECT_LT(topSpeedOf(simulation), 0.02) << sides;
    EXPECT_GT(simulation.state().particles.position[0][1], 0.5) << sides;
  }
}

TEST_P(Liquids, StayStillWhereABallNearlyTouchesTheGlass) {
  Simulation simulation(
      sceneOf("[tank]\nmax = [0.84, 1, 0.7]\n[fluid]\nspacing = 0.07\n[[block]]\n"
              "max = [0.84, 0.56, 0.7]\n[[obstacle]]\nshape = 'ball'\ncenter = [0.63, 0.25, 0.35]\n"
              "radius = 0.2"));
  runFor(simulation, 7);
  EXPECT_LT(topSpeedOf(simulation), 0.2);
}

}  // namespace
}  // namespace sphlab::test
