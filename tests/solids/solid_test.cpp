#include <nlohmann/json.hpp>

#include "solids/dry_tank.h"
#include "solids/moments.h"
#include "sph/tools/tools.h"
#include "support/helpers.h"
#include "support/process.h"

namespace sphlab::test {
namespace {

TEST(Solids, InertiaIsTheSumOverTheShape) {
  for (const int dimensions : {2, 3}) {
    const float depth = dimensions == 3 ? 0.4F : 0;
    for (const Shape& shape :
         {Shape{.dimensions = dimensions, .halfSize = {0.8, 0.2, depth}},
          Shape{.dimensions = dimensions, .radius = 0.5F},
          Shape{.dimensions = dimensions, .halfSize = {0.5, 0, 0}, .radius = 0.5F}}) {
      const int count = dimensions == 2 ? 400 : 80;
      glm::dvec3 sum(0);
      for (int k = 0; k < std::pow(count, dimensions); ++k) {
        glm::vec3 point =
            (glm::vec3(k % count, k / count % count, std::floor(k / (1.0 * count * count))) +
             0.5F) *
                (2.0F / count) -
            1.0F;
        if (dimensions == 2) point.z = 0;
        if (shape.surfaceNear(point).distance < 0) sum += glm::dot(point, point) - point * point;
      }
      sum *= std::pow(2.0 / count, dimensions);
      for (int axis = dimensions == 2 ? 2 : 0; axis < 3; ++axis)
        EXPECT_NEAR(momentsOf(shape).inertia()[axis][axis] / sum[axis], 1, 0.01)
            << dimensions << axis;
    }
  }
}

TEST(Solids, IsNearerAgreesWithTheDistance) {
  const Shape box{3, {1, 0, 0}, glm::quat(glm::vec3(0.3, 0.5, 0.7)), {0.8, 0.2, 0.4}};
  const std::array parts{box, Shape::capsule(3, {-1, -1, 0}, {0, 1, 1}, 0.3F)};
  for (const Shape& shape : {parts[0], parts[1], Shape::joined(parts, glm::vec3(0.5))}) {
    for (int k = 0; k < 4096; ++k) {
      const glm::vec3 point = 0.4F * glm::vec3(k % 16, k / 16 % 16, k >> 8) - 3.0F;
      for (const float distance : {0.0F, 0.7F})
        ASSERT_EQ(shape.isNearer(point, distance), shape.surfaceNear(point).distance < distance);
    }
  }
}

TEST(Solids, TheSkinOfAThinPlateWeighsAsMuchAsWater) {
  for (const int dimensions : {2, 3}) {
    for (const float density : {7800.0F, 200.0F}) {
      DryTank tank{dimensions};
      tank.addBox(glm::vec3(5), {1, 0.01, 1}, density);
      const Solid& plate = tank.solids[0];
      const double particle = std::pow(0.1, dimensions);
      EXPECT_NEAR(plate.thickness(), 0.11, 1e-5);
      EXPECT_NEAR(plate.trueShape().thickness(), 0.01, 1e-5);
      EXPECT_NEAR(particle / plate.trueInverseMass, 0.01 * density / 1000, 1e-5);
      EXPECT_NEAR(particle / plate.inverseMass - plate.volume(), 0.01 * (density / 1000 - 1), 1e-5);
    }
  }
}

TEST(Solids, AThinSolidIsSavedAndErasedByItsTrueShape) {
  DryTank tank{2};
  tank.addBox(glm::vec3(5), {1, 0.01, 1}, 7800);
  tank.run(2);
  const SolidPlan saved = tank.solids[0].presentPlan();
  EXPECT_NEAR(saved.from.y, 0, 1e-5);
  EXPECT_NEAR(saved.to.y, 0.01, 1e-5);

  State state;
  state.solids = tank.solids;
  aimTool(state, {Tool::kErase, {5, 0.05, 0}, 0.02F});
  EXPECT_EQ(state.solids.size(), 1U);
  aimTool(state, {Tool::kErase, {5, 0.02, 0}, 0.02F});
  EXPECT_EQ(state.solids.size(), 0U);
}

TEST(Solids, TheChecksumCoversAnglesAndSpins) {
  DryTank tank;
  tank.addBall(glm::vec3(5), 1, 500);
  State state;
  state.solids = tank.solids;
  State turned = state;
  turned.solids[0].displace(glm::vec3(0), {0.01, 0, 0});
  State spinning = state;
  spinning.solids[0].spin.z = 0.01F;
  EXPECT_NE(turned.checksum(), state.checksum());
  EXPECT_NE(spinning.checksum(), state.checksum());
}

TEST(Solids, SimulateListsTheBodiesInTheirOrder) {
  const ScratchFolder folder;
  const std::string water =
      "[tank]\nmax = [10, 4]\n[fluid]\nspacing = 0.1\n[[block]]\nmax = [0.3, 0.3]\n";
  const auto bodiesOf = [](const std::string& scene) {
    writeText("bodies.toml", scene);
    return nlohmann::json::parse(runSphlab("simulate bodies.toml --seconds 0.2 --json").out)
        .at("bodies");
  };
  EXPECT_EQ(bodiesOf(water), nlohmann::json::array());
  const nlohmann::json bodies = bodiesOf(water +
                                         "[[body]]\ncenter = [8, 3]\nradius = 0.2\n"
                                         "[[obstacle]]\ncenter = [6, 1]\nradius = 0.2\n"
                                         "[[body]]\nmin = [4, 0]\nmax = [5, 0.5]\n");
  ASSERT_EQ(bodies.size(), 2U);
  EXPECT_EQ(bodies[0].at("center").at(0), 8);
  EXPECT_NEAR(bodies[0].at("velocity").at(1), -0.2 * 9.81, 0.05);
  EXPECT_EQ(bodies[0].at("spin"), nlohmann::json({0, 0, 0}));
  EXPECT_NEAR(bodies[1].at("center").at(1), 0.25, 1e-3);
}

}  // namespace
}  // namespace sphlab::test
