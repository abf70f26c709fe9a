// Several liquids in one tank, with both solvers.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "core/vector.h"
#include "io/scenes/scene_file.h"
#include "io/scenes/scene_writer.h"
#include "support/helpers.h"
#include "world/saved_water.h"

namespace sphlab::test {
namespace {

// A tank 1.2 m wide, with one liquid up to 0.5 m and another up to 1 m.
Scene twoLayers(const std::string& solver, int dimensions, const std::string& below,
                const std::string& above, const std::string& more = "") {
  return parseScene(
      fmt::format("[tank]\nmax = [1.2, 1.8{0}]\n[fluid]\nsolver = '{1}'\nspacing = {2}\n"
                  "[[block]]\nmax = [1.2, 0.5{0}]\n{3}\n[[block]]\nmin = [0, 0.5{6}]\n"
                  "max = [1.2, 1{0}]\n{4}\n{5}",
                  dimensions == 3 ? ", 0.5" : "", solver, dimensions == 3 ? 0.0625 : 1.0 / 30,
                  below, above, more, dimensions == 3 ? ", 0" : ""),
      "layers");
}

// Of the particles of one density.
Box boxOfLiquid(const Simulation& simulation, float density) {
  const Particles& particles = simulation.state().particles;
  std::vector<Point> points;
  for (std::size_t i = 0; i < particles.count(); ++i) {
    if (particles.liquidOf(i).density == density) points.push_back(particles.position[i]);
  }
  return boundsOf(points);
}

std::string mixtureError(const std::string& keys) {
  return inputErrorOf([&] { const Simulation simulation(twoLayers("pbf", 2, keys, "")); });
}

class Mixtures : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, Mixtures, testing::Values("pbf", "dfsph"),
                         [](const auto& each) { return each.param; });

TEST_P(Mixtures, TheLighterRisesAndSettlesWithAFlatBoundary) {
  for (const auto& [dimensions, light, heavy] :
       {std::tuple(2, 900, 1000), {3, 800, 1000}, {2, 1000, 14000}}) {
    Simulation simulation(twoLayers(GetParam(), dimensions, fmt::format("density = {}", light),
                                    fmt::format("density = {}", heavy)));
    runFor(simulation, light == 900 ? 30 : 18);
    const float slack = 1.5F * simulation.state().spacing;
    EXPECT_NEAR(boxOfLiquid(simulation, light).min[1], 0.5, slack) << light;
    EXPECT_NEAR(boxOfLiquid(simulation, heavy).max[1], 0.5, slack) << light;
    EXPECT_NEAR(boxOfLiquid(simulation, light).max[1], 1, slack) << light;
  }
}

// The top speed jumps from frame to frame and from tank to tank, so its mean is taken.
TEST_P(Mixtures, LayersStayAtRest) {
  for (const auto& [density, tanks] : {std::pair(1300, 1), {14000, 6}}) {
    double fastest = 0;
    for (int tank = 0; tank < tanks; ++tank) {
      Scene scene = twoLayers(GetParam(), 2, fmt::format("density = {}", density), "");
      scene.tank.max[0] -= static_cast<float>(tank) / 30;
      for (Block& block : scene.blocks) block.max[0] = scene.tank.max[0];
      Simulation simulation(scene);
      runFor(simulation, tanks == 1 ? 5 : 10);
      for (int frame = 0; frame < 30; ++frame) fastest += simulation.runFrame().maxSpeed / 30;
    }
    EXPECT_LT(fastest / tanks, 0.1) << density;
  }
}

TEST_P(Mixtures, AHeavyLiquidRestsInTheOpenBesideALightOne) {
  Simulation simulation(parseScene(
      fmt::format("[tank]\nmax = [4, 2]\n[fluid]\nsolver = '{}'\nspacing = 0.1\n[[block]]\n"
                  "max = [1.95, 1]\ndensity = 13600\n[[block]]\nmin = [2.05, 0]\nmax = [4, 1]\n"
                  "[[obstacle]]\nmin = [1.95, 0]\nmax = [2.05, 2]",
                  GetParam()),
      "beside"));
  runFor(simulation, 12);
  for (int frame = 0; frame < 60; ++frame) ASSERT_LT(simulation.runFrame().maxSpeed, 0.35);
}

TEST_P(Mixtures, LayersWeighWhatTheyShould) {
  for (const double density : {1300, 14000}) {
    Simulation simulation(twoLayers(GetParam(), 2, fmt::format("density = {}", density), ""));
    runFor(simulation, 5);
    for (const float y : {0.0F, 0.2F, 0.75F}) {
      const double weight =
          9.81 * (1000 * std::min(1.0 - y, 0.5) + density * std::max(0.5 - y, 0.0));
      EXPECT_NEAR(
          readProbe({"", Probe::Kind::kPressure, {0.6, y, 0}}, simulation.fields()) / weight, 1,
          0.05)
          << density << " at " << y;
    }
  }
}

TEST_P(Mixtures, ABodyFloatsBetweenTwoLayersWhereArchimedesPutsIt) {
  for (const auto& [heavy, light] : {std::pair(1000.0, 700.0), {13600.0, 1000.0}}) {
    for (const double share : {0.25, 0.75}) {  // Of the box, in the heavy one.
      Simulation simulation(twoLayers(
          GetParam(), 2, fmt::format("density = {}", heavy), fmt::format("density = {}", light),
          fmt::format("[[body]]\nmin = [0.3, 0.4]\nmax = [0.9, 0.6]\ndensity = {}",
                      std::lerp(light, heavy, share))));
      runFor(simulation, 8);
      double height = 0;
      for (int frame = 0; frame < 300; ++frame) {
        simulation.runFrame();
        height += simulation.state().solids[0].center.y / 300;
      }
      const double boundary = 0.5 + 0.6 * 0.2 * (share - 0.5) / 1.2;
      EXPECT_NEAR(height, boundary + 0.2 * (0.5 - share), 0.025) << heavy << ", " << share;
    }
  }
}

TEST_P(Mixtures, BodiesRiseOrSinkInAnyLiquidAlsoThinOnesAndFromTheFloor) {
  for (const int liquid : {500, 13600}) {
    for (const double ratio : {0.85, 1.15}) {
      for (const std::string form :
           {"min = [0.6, 0]\nmax = [1.4, 0.4]", "min = [0.6, 0.5]\nmax = [1.4, 0.53]"}) {
        Simulation simulation(parseScene(
            fmt::format("[tank]\nmax = [2, 3]\n[fluid]\nsolver = '{}'\nspacing = 0.07\n[[block]]\n"
                        "max = [2, 1.2]\ndensity = {}\n[[body]]\ndensity = {}\n{}",
                        GetParam(), liquid, ratio * liquid, form),
            "body"));
        const auto hasArrived = [&] {
          const Box body = simulation.state().solids[0].trueShape().bounds();
          return ratio < 1 ? body.max[1] > 1.1 : body.min[1] < 0.06;
        };
        while (!hasArrived() && simulation.seconds() < 25) runFor(simulation, 0.1);
        EXPECT_TRUE(hasArrived()) << liquid << " x " << ratio << ": " << form;
      }
    }
  }
}

TEST_P(Mixtures, ALiquidAloneFlowsTheSameAtAnyDensity) {
  const auto frontAt = [&](int density) {
    Simulation simulation(parseScene(
        fmt::format("[tank]\nmax = [4, 2]\n[fluid]\nsolver = '{}'\nparticles = 900\n[[block]]\n"
                    "max = [1, 1]\ndensity = {}",
                    GetParam(), density),
        "alone"));
    runFor(simulation, 0.6);
    return boundsOf(simulation.cloud().points).max[0];
  };
  EXPECT_NEAR(frontAt(100), frontAt(1000), 0.05);
  EXPECT_NEAR(frontAt(14000), frontAt(1000), 0.05);
}

// Beside another liquid, with a wall between them, each spreads as it would alone.
TEST_P(Mixtures, EachLiquidKeepsItsOwnViscosity) {
  const auto frontsOf = [&](const std::string& fluid, const std::string& left) {
    Simulation simulation(parseScene(
        fmt::format(
            "[tank]\nmax = [6, 1]\n[fluid]\nsolver = '{}'\nspacing = 0.03\n{}\n"
            "[[obstacle]]\nmin = [2.9, 0]\nmax = [3.1, 1]\n[[block]]\nmax = [0.6, 0.6]\n{}\n"
            "[[block]]\nmin = [5.4, 0]\nmax = [6, 0.6]",
            GetParam(), fluid, left),
        "two"));
    runFor(simulation, 0.5);
    glm::vec2 fronts(0);
    for (const Point& point : simulation.cloud().points) {
      float& front = fronts[point[0] < 3 ? 0 : 1];
      front = std::max(front, std::min(point[0], 6 - point[0]));
    }
    return fronts;
  };
  const glm::vec2 both = frontsOf("viscosity = 0.002", "viscosity = 0.2\ndensity = 1400");
  EXPECT_NEAR(both[0] / frontsOf("viscosity = 0.2", "")[0], 1, 0.05);
  EXPECT_NEAR(both[1] / frontsOf("viscosity = 0.002", "")[1], 1, 0.05);
  EXPECT_GT(both[1], 1.3 * both[0]);
}

TEST_P(Mixtures, PouredAndEmittedLiquidsReplayUnderAnySearchAndAreSaved) {
  const ScratchFolder folder;
  Simulation simulation(twoLayers(GetParam(), 2, "density = 800", "",
                                  "[[emitter]]\ncenter = [0.2, 1.5]\nvelocity = [0, -1]\n"
                                  "width = 0.1\ndensity = 13600"));
  const Liquid honey{1400, 0.05F};
  simulation.apply(
      UseTool{.tool = Tool::kPour, .target = {0.9, 1.5, 0}, .radius = 0.1F, .liquid = honey});
  runFor(simulation, 1.5);
  const auto countsOf = [](const Simulation& water) {
    std::map<float, int> counts;
    for (std::size_t i = 0; i < water.state().particles.count(); ++i) {
      const Liquid& liquid = water.state().particles.liquidOf(i);
      ++counts[liquid.density + liquid.viscosity.value_or(0)];
    }
    return counts;
  };
  EXPECT_THAT(countsOf(simulation),
              testing::ElementsAre(std::pair(800, 540), std::pair(1000, 540),
                                   testing::Key(1400.05F), testing::Key(13600)));

  saveScene("poured.replay", simulation.asReplay());
  Simulation replay(loadScene("poured.replay"));
  replay.setSearch(settingsWith({"search.method=kdtree"}).search);
  withThreads(1, [&] {
    for (int frame = 0; frame < 90; ++frame) replay.runFrame();
  });
  EXPECT_EQ(replay.checksum(), simulation.checksum());

  saveScene("saved.toml", setUpWithWater(simulation));
  const Simulation opened(loadScene("saved.toml"));
  EXPECT_EQ(countsOf(opened), countsOf(simulation));
  EXPECT_EQ(opened.state().emitters[0].liquid, Liquid{13600});
  EXPECT_THAT(readText("saved.toml"), testing::StartsWith("format = 2"));
}

TEST(Mixture, ARowIsUsedAgainOnceItsLiquidIsGone) {
  Particles particles;
  for (int density = 100; density < 1000; ++density) {
    const Liquid liquid{static_cast<float>(density)};
    particles.add(std::array{NewParticle{{}, {}, 0, liquid}});
    ASSERT_EQ(particles.liquidOf(particles.count() - 1), liquid);
    if (particles.count() > 1) particles.remove(std::array{0U});
  }
  EXPECT_EQ(particles.liquids().size(), 2U);
}

TEST(Mixture, BadLiquidsAreRefusedWithTheirCause) {
  EXPECT_THAT(mixtureError("density = 0.9"), testing::ContainsRegex("line 8.*density.*50"));
  EXPECT_THAT(mixtureError("viscosity = -2"), testing::ContainsRegex("line 8.*viscosity"));
  EXPECT_THAT(mixtureError("viscosity = 'thick'"), testing::ContainsRegex("line 8.*viscosity"));
  EXPECT_THAT(inputErrorOf([] {
                const Simulation tiny(
                    parseScene("[tank]\nmax = [0.02, 0.02]\n[[block]]\nviscosity = 1", "tiny"));
              }),
              testing::HasSubstr("a block's viscosity can be at most"));
}

}  // namespace
}  // namespace sphlab::test
