// An emitter's flow, and where its particles appear.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <numbers>

#include "core/vector.h"
#include "io/scenes/scene_file.h"
#include "support/helpers.h"

namespace sphlab::test {
namespace {

constexpr double kJetSpacing = 0.1;

// `parts` may use {depth}, {middle} and {zero} for a third coordinate, which 2D leaves out.
Scene jetScene(int dimensions, const std::string& parts) {
  const auto third = [&](const char* text) { return dimensions == 3 ? text : ""; };
  return parseScene(
      fmt::format("[fluid]\nspacing = {}\n", kJetSpacing) +
          fmt::format(fmt::runtime(parts), fmt::arg("depth", third(", 1.2")),
                      fmt::arg("middle", third(", 0.6")), fmt::arg("zero", third(", 0"))),
      "jet");
}

double particlesIn(int dimensions, double width, double length) {
  const double area = dimensions == 3 ? std::numbers::pi / 4 * width * width : width;
  return area * length / std::pow(kJetSpacing, dimensions);
}

// Carries out the exchange. Returns the least distance from a new particle to another, in spacings.
float admit(State& state) {
  const std::size_t before = state.particles.count();
  addAndRemoveParticles(state);
  const Array<Point>& position = state.particles.position;
  float least = HUGE_VALF;
  for (std::size_t i = before; i < state.particles.count(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      least = std::min(least, glm::distance(toVector(position[i]), toVector(position[j])));
  }
  return least / state.spacing;
}

// Without a solver: the water flies straight on. Returns the least of what `admit` returns.
float coast(State& state, int steps, float dt) {
  Scratch scratch;
  NeighborSearch near;
  float least = HUGE_VALF;
  for (int step = 0; step < steps; ++step) {
    for (std::size_t i = 0; i < state.particles.count(); ++i) {
      state.particles.position[i] = toPoint(toVector(state.particles.position[i]) +
                                            dt * toVector(state.particles.velocity[i]));
    }
    ParticleSearch search(near, {}, kNeverCancel);
    search.findNeighbors(state, scratch);
    emitAndDrain(state, search, dt);
    least = std::min(least, admit(state));
  }
  return least;
}

TEST(Emitters, GiveTheirFlowForAnyWidthAndStep) {
  for (const int dimensions : {2, 3}) {
    for (const double width : {0.04, 0.11, 0.12, 0.14, 0.22, 0.26, 0.41, 0.57}) {
      for (const int steps : {5, 37, 200}) {  // From 8 spacings a step to a fifth of one.
        SCOPED_TRACE(fmt::format("{}D, width {}, {} steps", dimensions, width, steps));
        const std::string parts =
            "[tank]\nmax = [6, 6{depth}]\n[[emitter]]\ncenter = [1, 1{middle}]\nvelocity = [2.4, "
            "3.2{zero}]\n"
            "width = " +
            std::to_string(width);
        State state = Simulation(jetScene(dimensions, parts)).state();
        EXPECT_GT(coast(state, steps, 1.0F / static_cast<float>(steps)), 0.7);
        const double expected = particlesIn(dimensions, width, 4);
        EXPECT_NEAR(static_cast<double>(state.particles.count()), expected, 1.5 + 0.005 * expected);
      }
    }
  }
}

TEST(Emitters, AtOnePlaceKeepTheirParticlesApart) {
  const std::string emitter = "[[emitter]]\ncenter = [1, 1]\nvelocity = [3, 0]\nwidth = 0.1\n";
  State state = Simulation(jetScene(2, emitter + emitter)).state();
  EXPECT_GE(coast(state, 10, 0.1F), 0.5);
  EXPECT_NEAR(static_cast<double>(state.particles.count()), 60, 2);
}

TEST(Emitters, DoNotReachThroughAWallInALongStep) {
  State state = Simulation(jetScene(2,
                                    "[[emitter]]\ncenter = [1, 1]\nvelocity = [8, 0]\nwidth = 0.3\n"
                                    "[[obstacle]]\nmin = [1.4, 0]\nmax = [1.42, 3]"))
                    .state();
  coast(state, 1, 0.1F);
  ASSERT_GT(state.particles.count(), 8U);
  for (const Point& x : state.cloud().points) EXPECT_LT(x[0], 1.4);
}

class Pumps : public testing::TestWithParam<std::string> {
 protected:
  static Simulation start(int dimensions, const std::string& parts) {
    const Scene scene = jetScene(dimensions, parts);
    return {scene, settingsWith({"fluid.solver=" + GetParam()}, scene.settings)};
  }
};

TEST_P(Pumps, GiveTheirFlowUnderWaterAndDriveIt) {
  for (const int dimensions : {2, 3}) {
    SCOPED_TRACE(dimensions);
    Simulation pool =
        start(dimensions,
              "[tank]\nmax = [1.6, 3{depth}]\n[[block]]\nmax = [1.6, 0.8{depth}]\n[[emitter]]\n"
              "center = [0.4, 0.3{middle}]\nvelocity = [1.5, 0{zero}]\nwidth = 0.27");
    const auto before = static_cast<double>(pool.state().particles.count());
    while (pool.seconds() < 1.5) {
      pool.step();
      State next = pool.state();
      ASSERT_GE(admit(next), 0.5);
    }
    const State& state = pool.state();
    const double expected = particlesIn(dimensions, 0.27, 1.5 * 1.5);
    EXPECT_NEAR(static_cast<double>(state.particles.count()) - before, expected, 0.05 * expected);

    double speed = 0;
    double count = 0;
    for (std::size_t i = 0; i < state.particles.count(); ++i) {
      const glm::vec3 ahead(0.85, 0.3, dimensions == 3 ? 0.6 : 0);
      if (glm::distance(toVector(state.particles.position[i]), ahead) > 0.15) continue;
      speed += state.particles.velocity[i][0];
      ++count;
    }
    EXPECT_GT(speed / count, 0.75);
  }
}

// The room holds 100 particles. Its lid leaves a gap of `opening`.
std::string roomWith(double opening) {
  return "[[block]]\nmax = [1, 0.6]\n[[obstacle]]\nmin = [1, -1]\nmax = [1.2, 1.2]\n[[emitter]]\n"
         "center = [0.3, 0.3]\nvelocity = [1, 0]\nwidth = 0.2\n[[obstacle]]\nmin = [-1, 1]\nmax = "
         "[" +
         std::to_string(1 - opening) + ", 1.2]";
}

TEST_P(Pumps, StopInAFullRoomButNotIfItHasAnOutlet) {
  Simulation closed = start(2, roomWith(0));
  runFor(closed, 4);
  EXPECT_NEAR(static_cast<double>(closed.state().particles.count()), 90, 10);
  EXPECT_LT(runFor(closed, 0.5), 0.01);

  Simulation open = start(2, roomWith(0.3));
  runFor(open, 4);
  EXPECT_NEAR(static_cast<double>(open.state().particles.count()), 60 + 80, 3);
}

TEST_P(Pumps, ThePourToolIsOneToo) {
  const auto pouredAt = [](float height) {
    Simulation pool = start(2, "[tank]\nmax = [4, 5]\n[[block]]\nmax = [4, 1.5]");
    pool.apply(UseTool{Tool::kPour, {2, height, 0}, 0.25F});
    runFor(pool, 3);  // Under water, the last few are still waiting for room.
    return static_cast<double>(pool.state().particles.count()) - 600;
  };
  const double inAir = pouredAt(4);
  ASSERT_GT(inAir, 40);
  EXPECT_NEAR(pouredAt(1), inAir, 0.05 * inAir);
}

INSTANTIATE_TEST_SUITE_P(, Pumps, testing::Values("pbf", "dfsph"),
                         [](const auto& solver) { return solver.param; });

}  // namespace
}  // namespace sphlab::test
