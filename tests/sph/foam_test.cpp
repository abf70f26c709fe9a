#include <gtest/gtest.h>

#include "io/scenes/scene_file.h"
#include "support/helpers.h"
#include "world/simulation.h"

namespace sphlab::test {
namespace {

TEST(Foam, LingersOnTheSurfaceAndNeverMovesTheWater) {
  Simulation clear(sceneWith("pool", {"fluid.particles=1000"}));
  Simulation foamy = clear;
  State state = foamy.state();
  for (std::size_t i = 0; i < state.particles.count(); ++i)
    state.particles.appearance[i].foam = 60000;
  foamy.restore(state, {});
  runFor(clear, 3);
  runFor(foamy, 3);
  EXPECT_EQ(foamy.checksum(), clear.checksum());

  const Particles& particles = foamy.state().particles;
  double onTop = 0;
  double deepDown = 0;
  for (std::size_t i = 0; i < particles.count(); ++i) {
    if (std::abs(particles.position[i][0] - 5) > 4) continue;  // It also clings to the walls.
    const float height = particles.position[i][1];             // The pool is 1.8 m deep.
    const double foam = particles.appearance[i].foam;
    if (height > 1.65) onTop = std::max(onTop, foam);
    if (height > 0.5 && height < 1.3) deepDown = std::max(deepDown, foam);
  }
  EXPECT_GT(onTop, 30000);
  EXPECT_LT(deepDown, 10000);
}

TEST(Foam, ADropInACornerSlowlyComesToLookLikeOneInTheAir) {
  const ScratchFolder folder;
  writeText(
      "drops.toml",
      "[tank]\nmax = [2, 2, 2]\n[fluid]\nspacing = 0.1\ngravity = 0\n"
      "[[block]]\nmax = [0.1, 0.1, 0.1]\n[[block]]\nmin = [1, 1, 1]\nmax = [1.1, 1.1, 1.1]\n");
  Simulation drops(loadScene("drops.toml"));
  const Particles& particles = drops.state().particles;
  ASSERT_EQ(particles.count(), 2U);
  drops.runFrame();
  EXPECT_GT(particles.appearance[0].fullness, 190);
  runFor(drops, 0.4);
  EXPECT_LT(particles.appearance[0].fullness, 90);
  EXPECT_NEAR(particles.appearance[0].fullness, particles.appearance[1].fullness, 3);
}

}  // namespace
}  // namespace sphlab::test
