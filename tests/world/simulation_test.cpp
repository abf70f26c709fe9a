#include <fmt/format.h>
#include <gmock/gmock.h>

#include "io/scenes/scene_file.h"
#include "search/hashing/hash_functions.h"
#include "session/pacer.h"
#include "support/helpers.h"
#include "support/reference.h"
#include "support/tested_methods.h"
#include "world/simulation.h"

namespace sphlab::test {
namespace {

using testing::HasSubstr;

std::vector<Point> columnOf(const Filling& filling,
                            Point NewParticle::*member = &NewParticle::position) {
  std::vector<Point> points;
  for (const NewParticle& particle : filling.particles) points.push_back(particle.*member);
  return points;
}

// Plays the same stirs and slider moves; `step` may also meddle with all that must not matter.
std::uint64_t checksumOf(
    const Scene& scene,
    FunctionRef<bool(Simulation&)> step = [](Simulation& each) { return each.step(); }) {
  Simulation simulation(scene);
  withThreads(scene.settings.threads, [&] {
    for (int frame = 0; frame < 24; ++frame) {
      if (frame > 4)
        simulation.apply(UseTool{Tool::kStir, {0.2F * static_cast<float>(frame), 1, 1}, 0.8F});
      if (frame == 9) steer(simulation, {"fluid.solver=dfsph"});
      if (frame == 21) steer(simulation, {"fluid.surface_tension=20"});
      if (frame == 15) steer(simulation, {"fluid.gravity=15", "fluid.viscosity=0.05"});
      while (!step(simulation)) {
      }
    }
  });
  return simulation.state().checksum();
}

TEST(Checksum, IsTheSameForAnySearchAndThreadCount) {
  std::vector<std::string> variants{"threads=2",
                                    "threads=3",
                                    "threads=8",
                                    "search.cell_size=0.25",
                                    "search.cell_size=1.01",
                                    "search.cell_size=8",
                                    "search.table_size=1",
                                    "search.table_size=97",
                                    "search.table_size=1048576"};
  for (const auto& hash : kHashFunctions)
    variants.push_back("search.hash=" + std::string(hash.name));
  for (const auto& method : testedMethods()) {
    variants.push_back("search.method=" + std::string(method.name));
  }
  for (const std::string name : {"buoyancy", "harbor-3d"}) {
    const auto checksumWith = [&](const std::string& variant) {
      return checksumOf(sceneWith(name, {"fluid.particles=2500", "threads=1", variant}));
    };
    const std::uint64_t expected = checksumWith("threads=1");
    for (const std::string& variant : variants) {
      EXPECT_EQ(checksumWith(variant), expected) << name << " with " << variant;
    }
    EXPECT_NE(checksumWith("fluid.viscosity=0.0011"), expected);
  }
}

TEST(Checksum, IgnoresCancellingLookingAndRetuningWithinAFrame) {
  std::uint32_t calls = 0;
  const auto meddle = [&](Simulation& simulation) {
    const std::atomic<bool> cancel = ++calls % 3 == 0;
    simulation.setSearch({calls / 7 % searchMethods().size(), calls / 3 % kHashFunctions.size(),
                          calls % 10 < 5 ? 0.5 : 2.5, calls});
    if (calls % 5 == 0) simulation.observe();
    return simulation.step(cancel);
  };
  for (const Scene& scene : {sceneWith("fountain", {"fluid.particles=1500"}),
                             sceneWith("drop", {"fluid.particles=400"})})
    EXPECT_EQ(checksumOf(scene, meddle), checksumOf(scene)) << scene.name;
}

TEST(State, GoesOnToTheSameBitsWhenRestoredOrCopied) {
  for (const std::string solver : {"pbf", "dfsph"}) {
    for (const std::string name : {"fountain", "harbor-3d", "wave-tank", "drop"}) {
      Simulation simulation(sceneWith(name, {"fluid.particles=900", "fluid.solver=" + solver}));
      const auto playOn = [](Simulation& each) {
        each.apply(UseTool{Tool::kPour, {2, 2.5, 1}, 0.5F});
        runFor(each, 0.1);
        steer(each, {"fluid.gravity=12"});
        runFor(each, 0.1);
        return each.checksum();
      };
      simulation.apply(UseTool{Tool::kPour, {1.5, 2.5, 1}, 0.5F});
      runFor(simulation, 0.3);
      const State saved = simulation.state();
      Simulation copy(simulation);
      const std::string expected = playOn(simulation);
      steer(simulation, {solver == "pbf" ? "fluid.solver=dfsph" : "fluid.solver=pbf"});
      runFor(simulation, 0.1);

      simulation.restore(saved, simulation.log());
      EXPECT_NE(simulation.checksum(), expected);
      EXPECT_EQ(playOn(simulation), expected) << name << solver;
      EXPECT_EQ(playOn(copy), expected) << name << solver;
      EXPECT_EQ(simulation.asReplay().script->commands.size(), 3U);
    }
  }
}

TEST(State, BreakingAContractStopsTheTests) {
#ifndef SPHLAB_CONTRACTS
  GTEST_SKIP() << "built without SPHLAB_CONTRACTS";
#endif
  Particles particles;
  particles.add(std::vector<NewParticle>(3));
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(particles.remove(std::vector<std::uint32_t>{2, 1}), "broken contract");
}

TEST(Simulation, FinishesAStepWhoseSearchFails) {
  Scene scene = parseScene(
      "[tank]\nmax = [2000, 2000, 2000]\n[fluid]\nspacing = 0.1\n[[block]]\nmax = [0.3, 0.3, 0.3]\n"
      "[[block]]\nmin = [1999, 1999, 1999]\nmax = [1999.3, 1999.3, 1999.3]",
      "wide");
  Simulation plain(scene);
  Simulation declined(scene, settingsWith({"search.method=grid"}, scene.settings));
  EXPECT_THAT(inputErrorOf([&] { declined.step(); }), HasSubstr("grid declines"));
  plain.step();
  EXPECT_EQ(declined.checksum(), plain.checksum());
}

TEST(Simulation, SurfaceTensionsWiderQueryCountsAsSearch) {
  Simulation simulation(sceneWith("drop", {"fluid.particles=500"}));
  simulation.step();
  EXPECT_GT(simulation.frameSoFar().queryMs, simulation.search().queryMs());
}

TEST(Simulation, MarksAFrameWhoseSettingsChangedPartWay) {
  Simulation simulation(loadScene("pool"));
  EXPECT_FALSE(simulation.runFrame().mixed);
  simulation.step();
  simulation.setSearch({.tableSize = 512});
  EXPECT_TRUE(simulation.runFrame().mixed);
  simulation.setSearch({.tableSize = 1024});
  const FrameRecord& frame = simulation.runFrame();
  EXPECT_FALSE(frame.mixed);
  EXPECT_EQ(frame.frame, 3U);
  EXPECT_EQ(frame.tableSize, 1024U);
  EXPECT_GE(frame.frameMs, frame.buildMs + frame.queryMs + frame.orderMs + frame.solveMs);
}

TEST(Simulation, AllocatesNothingInSteadyState) {
  Simulation simulation(sceneWith("pool", {"fluid.particles=3000"}));
  withThreads(2, [&] {
    for (int frame = 0; frame < 120; ++frame) simulation.runFrame();
    const std::size_t before = allocationCount();
    for (int frame = 0; frame < 60; ++frame) simulation.runFrame();
    EXPECT_EQ(allocationCount(), before);
  });
}

// At the least count that this is said of, where what does not grow with it weighs most.
TEST(Simulation, NeedsUnder500BytesAParticleIn3D) {
  const auto bytesEach = [](const Scene& scene, int frames) {
    Simulation simulation(scene);
    withThreads(2, [&] {
      for (int frame = 0; frame < frames; ++frame) simulation.runFrame();
    });
    return simulation.memoryBytes() / simulation.state().particles.count();
  };
  EXPECT_LT(bytesEach(sceneWith("dam-break-3d", {"fluid.particles=10000"}), 30), 500U);
  // A tank that is mostly empty, with an obstacle, under dfsph.
  EXPECT_LT(bytesEach(sceneWith("kleefsman", {"fluid.particles=10000"}), 5), 500U);
  // All that takes memory, at once: bodies, two liquids, a thick one, and surface tension.
  for (const std::string solver : {"pbf", "dfsph"}) {
    Scene scene = sceneWith("harbor-3d", {"fluid.particles=10000", "fluid.solver=" + solver,
                                          "fluid.surface_tension=1", "fluid.viscosity=0.5"});
    scene.blocks.front().liquid.density = 800;
    EXPECT_LT(bytesEach(scene, 5), 500U) << solver;
    EXPECT_LT(
        bytesEach(sceneWith("slide-3d", {"fluid.particles=10000", "fluid.solver=" + solver}), 5),
        500U)
        << solver;
    // A cube of 1 m, in tanks of 18 and 240 times its volume.
    for (const std::string tank : {"[4, 3, 1.5]", "[8, 5, 6]"}) {
      const Scene cube =
          parseScene(fmt::format("[fluid]\nparticles = 10000\nsolver = '{}'\n[tank]\nmax = {}\n"
                                 "[[block]]\nmin = [2, 0, 0.25]\nmax = [3, 1, 1.25]",
                                 solver, tank),
                     "cube");
      EXPECT_LT(bytesEach(cube, 5), 500U) << solver << tank;
    }
  }
}

TEST(Filling, GivesExactlyTheCountAndTheSameVolume) {
  for (const std::size_t count : {1, 2, 13, 1000, 12345}) {
    const Filling filling =
        fillBlocks(sceneWith("dam-break-3d", {"fluid.particles=" + std::to_string(count)}));
    EXPECT_EQ(filling.particles.size(), count);
    EXPECT_NEAR(std::pow(filling.spacing, 3) * static_cast<double>(count), 2.8 * 2.6 * 2.4, 0.01);
  }
}

TEST(Filling, SitesStartHalfASpacingFromTheWalls) {
  const Box bounds = boundsOf(columnOf(fillBlocks(sceneWith("pool", {"fluid.spacing=0.1"}))));
  EXPECT_NEAR(bounds.min[0], 0.05, 1e-6);
  EXPECT_NEAR(bounds.min[1], 0.05, 1e-6);
  EXPECT_NEAR(bounds.max[0], 9.95, 1e-5);
  EXPECT_NEAR(bounds.max[1], 1.75, 1e-5);
}

TEST(Filling, OverlappingSitesStayEmpty) {
  Scene scene = sceneWith("pool", {"fluid.spacing=0.1"});
  scene.blocks = {Block{{{0, 0}, {2, 2}}}, Block{{{1, 1}, {3, 3}}}, Block{{{0, 0}, {2, 2}}}};
  EXPECT_EQ(fillBlocks(scene).particles.size(), 700U);

  scene.settings = settingsWith({"fluid.particles=1234"});
  const Filling filling = fillBlocks(scene);
  EXPECT_EQ(filling.particles.size(), 1234U);
  for (const Indices& close :
       referenceLists(columnOf(filling), static_cast<float>(0.8 * filling.spacing))) {
    ASSERT_TRUE(close.empty());
  }
}

TEST(Filling, ASprayIsSingleDropsAtRandomSpeeds) {
  const Filling filling = fillBlocks(sceneWith("spray", {"fluid.particles=1000"}));
  ASSERT_EQ(filling.particles.size(), 1000U);
  EXPECT_NEAR(filling.spacing * filling.spacing * 1000, 380 * 160 * 0.001, 0.1);
  for (const Indices& close :
       referenceLists(columnOf(filling), static_cast<float>(0.9 * filling.spacing))) {
    ASSERT_TRUE(close.empty());
  }
  const Box speeds = boundsOf(columnOf(filling, &NewParticle::velocity));
  EXPECT_NEAR(speeds.min[0], -3, 0.1);
  EXPECT_NEAR(speeds.max[1], 3, 0.1);
}

TEST(Filling, ASprayGivesWayToAPoolInsideIt) {
  Scene scene = sceneWith("pool", {"fluid.spacing=0.1"});
  scene.blocks = {Block{scene.tank, 0.01}, Block{{{0, 0}, {2, 1}}}};
  EXPECT_NEAR(fillBlocks(scene).particles.size(), 200 + 43, 8);
}

TEST(Filling, AFullTankTakesAnyCount) {
  Scene scene = loadScene("pool");
  scene.blocks = {Block{scene.tank}};
  for (const std::size_t count : {1, 5, 777}) {
    scene.settings.fluid.particles = count;
    EXPECT_EQ(fillBlocks(scene).particles.size(), count);
  }
}

TEST(Filling, RefusesAResolutionThatCannotWork) {
  const auto errorOf = [](const Scene& scene) { return inputErrorOf([&] { fillBlocks(scene); }); };
  EXPECT_THAT(errorOf(sceneWith("dam-break-3d", {"fluid.spacing=0.001"})), HasSubstr("20,000,000"));
  EXPECT_THAT(errorOf(sceneWith("pool", {"fluid.spacing=5"})), HasSubstr("must fit the tank"));
  Scene film = loadScene("dam-break-3d");
  film.blocks[0].max[1] = 1e-7F;
  EXPECT_THAT(errorOf(film), HasSubstr("thinner"));
  Scene far = loadScene("pool");
  far.tank.max[0] = 1e6;
  EXPECT_THAT(errorOf(far), HasSubstr("too far"));
}

TEST(Pacer, KeepsSixtyFramesASecondAndNeverBursts) {
  Pacer pacer;
  Clock::time_point now = Clock::time_point() + std::chrono::hours(1);
  const auto framesIn = [&](std::chrono::milliseconds span, std::chrono::milliseconds tick) {
    int frames = 0;
    for (const Clock::time_point end = now + span; now < end; now += tick) {
      for (; now >= pacer.due(); ++frames) pacer.started(now);
    }
    return frames;
  };
  using std::chrono::milliseconds;
  EXPECT_NEAR(framesIn(milliseconds(10000), milliseconds(4)), 600, 3);
  EXPECT_NEAR(framesIn(milliseconds(10000), milliseconds(33)), 600, 3);
  now += std::chrono::seconds(5);
  EXPECT_LE(framesIn(milliseconds(100), milliseconds(1)), 9);
}

}  // namespace
}  // namespace sphlab::test
