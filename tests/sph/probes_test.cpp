// What probes read, against what the water is known to do.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>
#include <numeric>

#include "core/vector.h"
#include "io/scenes/scene_file.h"
#include "support/helpers.h"

namespace sphlab::test {
namespace {

using Kind = Probe::Kind;

float readingOf(const Simulation& water, Kind kind, glm::vec3 at, glm::vec3 to = glm::vec3(0)) {
  return readProbe({"", kind, at, to}, water.fields());
}

class Probes : public testing::TestWithParam<std::tuple<const char*, int>> {
 protected:
  static bool isDeep() { return std::get<1>(GetParam()) == 3; }
  static glm::vec3 place(float x, float y, float z = 0.2F) { return {x, y, isDeep() ? z : 0}; }

  // `parts` may use {depth}, {middle} and {zero} for a third coordinate, which 2D leaves out.
  static Scene sceneOf(const std::string& parts) {
    const auto third = [&](const char* text) { return isDeep() ? text : ""; };
    return parseScene(
        fmt::format("[fluid]\nspacing = 0.04\nsolver = '{}'\n", std::get<0>(GetParam())) +
            fmt::format(fmt::runtime(parts), fmt::arg("depth", third(", 0.4")),
                        fmt::arg("middle", third(", 0.2")), fmt::arg("zero", third(", 0"))),
        "probed");
  }
};

INSTANTIATE_TEST_SUITE_P(Solvers, Probes,
                         testing::Combine(testing::Values("pbf", "dfsph"), testing::Values(2, 3)));

TEST_P(Probes, ReadAStillPoolAlsoAtItsWalls) {
  Simulation pool(sceneOf("[tank]\nmax = [1, 1.5{depth}]\n[[block]]\nmax = [1, 1{depth}]"));
  runFor(pool, 3);
  for (const glm::vec3 at : {place(0.5F, 0), place(0, 0, 0), place(1, 0.3F), place(0.43F, 0.75F)}) {
    EXPECT_NEAR(readingOf(pool, Kind::kPressure, at) / (9810 * (1 - at.y)), 1, 0.05) << at.x;
    EXPECT_NEAR(readingOf(pool, Kind::kHeight, at), 1, 0.03) << at.x;
    EXPECT_LT(readingOf(pool, Kind::kSpeed, at), 0.05);
  }
  EXPECT_EQ(readingOf(pool, Kind::kPressure, place(0.5F, 1.1F)), 0);
  EXPECT_NEAR(readingOf(pool, Kind::kFlow, place(0.5F, 0, 0), place(0.5F, 1.5F, 0.4F)), 0, 0.01);

  // A copy has none of the last step's working arrays.
  EXPECT_NEAR(readingOf(Simulation(pool), Kind::kPressure, place(0.5F, 0)), 9810, 490);
}

TEST_P(Probes, DoNotSeeThroughAThinWall) {
  Simulation pool(
      sceneOf("[tank]\nmax = [1.2, 1.2{depth}]\n[[block]]\nmax = [0.6, 0.8{depth}]\n"
              "[[obstacle]]\nmin = [0.6, 0{zero}]\nmax = [0.62, 1.2{depth}]"));
  runFor(pool, 3);
  const float depth = readingOf(pool, Kind::kHeight, place(0.3F, 0));
  // To the water the wall is a spacing thick, which leaves 14 columns of particles in 0.59 m.
  EXPECT_NEAR(depth, 0.8 * 14 * 0.04 / 0.59, 0.025);
  EXPECT_NEAR(readingOf(pool, Kind::kHeight, place(0.6F, 0)), depth, 0.05);
  EXPECT_NEAR(readingOf(pool, Kind::kPressure, place(0.6F, 0.1F)) / (9810 * (depth - 0.1)), 1,
              0.05);
  EXPECT_EQ(readingOf(pool, Kind::kHeight, place(0.62F, 0)), 0);
  EXPECT_EQ(readingOf(pool, Kind::kPressure, place(0.62F, 0.1F)), 0);
}

TEST_P(Probes, AgreeWithAnEmitterWhileItRuns) {
  for (const double speed : {1.0, 7.0}) {
    Simulation jet(sceneOf(fmt::format(
        "[tank]\nmax = [1, 3{{depth}}]\n[[drain]]\ncenter = [0.5, 0{{middle}}]\nradius = 0.7\n"
        "[[emitter]]\ncenter = [0.5, 2.8{{middle}}]\nvelocity = [0, {}{{zero}}]\nwidth = 0.15\n"
        "start = 0.205\nstop = 1.705",
        -speed)));
    const double flow = speed * (isDeep() ? std::numbers::pi / 4 * 0.15 * 0.15 : 0.15);
    std::vector<double> flows;
    double fall = 0;
    for (int frame = 1; frame <= 150; ++frame) {
      jet.runFrame();
      EXPECT_TRUE(frame > 12 || jet.state().particles.nextId() == 0) << frame;
      flows.push_back(readingOf(jet, Kind::kFlow, place(0, 2.3F, 0), place(1, 2.3F, 0.4F)));
      EXPECT_NEAR(readingOf(jet, Kind::kFlow, place(1, 2.3F, 0.4F), place(0, 2.3F, 0)),
                  -flows.back(), 1e-5 * flow);
      if (frame == 90) fall = readingOf(jet, Kind::kSpeed, place(0.5F, 2.3F));
    }
    EXPECT_NEAR(std::accumulate(&flows[40], &flows[100], 0.0) / 60 / flow, 1, 0.03) << speed;
    EXPECT_EQ(flows.back(), 0);
    EXPECT_NEAR(jet.state().particles.nextId() * std::pow(0.04, isDeep() ? 3 : 2) / flow, 1.5,
                0.03);
    // The nozzle drives the first three spacings.
    EXPECT_NEAR(fall / std::sqrt(speed * speed + 2 * 9.81 * (0.5 - 0.12)), 1, 0.06) << speed;
  }
}

// Only the two end walls push the water along x, so their pressure must account for its momentum.
// What the probes read on the far wall, over the momentum that the water lost to it.
double blowOverLoss(const Scene& scene) {
  Simulation dam(scene);
  const auto momentum = [&] {  // For each meter of the tank's depth.
    double sum = 0;
    for (std::size_t i = 0; i < dam.state().particles.count(); ++i)
      sum += dam.state().particles.velocity[i][0];
    return 800 * dam.state().particles.meanOf(sum);
  };
  const auto forceOn = [&](float x) {
    double force = 0;
    for (int k = 0; k < 75; ++k)
      force +=
          0.04 * readingOf(dam, Kind::kPressure, {x, 0.02F + 0.04F * k, scene.tank.max[2] / 2});
    return force;
  };
  runFor(dam, 0.4);
  double expected = momentum();
  double blow = 0;
  for (int frame = 0; frame < 50; ++frame) {
    dam.runFrame();
    expected += forceOn(0) * kFrameSeconds;
    blow += forceOn(2.4F) * kFrameSeconds;
  }
  expected -= momentum();
  return blow / expected;
}

TEST_P(Probes, ReadTheBlowOfADamBreakOnAWall) {
  Scene scene = sceneOf("[tank]\nmax = [2.4, 3{depth}]\n[[block]]\nmax = [0.8, 1{depth}]");
  // A wall in 2D has few particles on it, so one run scatters by 7% under dfsph.
  const int runs = isDeep() ? 1 : 24;
  double mean = 0;
  for (int run = 0; run < runs; ++run) {
    scene.blocks[0].agitation = 0.001 * run;
    mean += blowOverLoss(scene) / runs;
  }
  EXPECT_NEAR(mean, 1, 0.15);
}

TEST_P(Probes, ReadAPoolThatIsTurnedOver) {
  Scene scene = sceneOf("[tank]\nmax = [0.8, 1.2{depth}]\n[[block]]\nmin = [0, 0.4{zero}]");
  scene.settings = settingsWith({"fluid.tilt=-180"}, scene.settings);
  Simulation pool(scene);
  runFor(pool, 3);
  EXPECT_NEAR(readingOf(pool, Kind::kPressure, place(0.4F, 1.2F)) / (9810 * 0.8), 1, 0.05);
  EXPECT_EQ(readingOf(pool, Kind::kPressure, place(0.4F, 0.2F)), 0);
}

TEST(WaterFields, VorticityIsTwiceTheSpinRightUpToTheSurface) {
  for (const char* name : {"dam-break", "dam-break-3d"}) {
    Simulation water(sceneWith(name, {"fluid.particles=1000"}));
    State turning = water.state();
    const glm::vec3 spin(turning.dimensions == 3 ? glm::vec2(1, -2) : glm::vec2(0), 3);
    for (std::size_t i = 0; i < turning.particles.count(); ++i) {
      const glm::vec3 at = toVector(turning.particles.position[i]);
      // Spreading and drifting have no curl.
      turning.particles.velocity[i] =
          toPoint(glm::cross(spin, at) + 2.0F * at + glm::vec3(5, 0, 0));
    }
    water.restore(turning, {});
    water.observe();
    for (std::size_t i = 0; i < turning.particles.count(); ++i)
      ASSERT_LT(glm::distance(water.fields().vorticity(i), 2.0F * spin), 0.3);
  }
}

}  // namespace
}  // namespace sphlab::test
