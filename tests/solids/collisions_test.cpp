#include <random>

#include "solids/dry_tank.h"
#include "support/helpers.h"

namespace sphlab::test {
namespace {

// Dimensions, steps a frame, and scale.
class Collide : public testing::TestWithParam<std::tuple<int, int, float>> {
 protected:
  static DryTank emptyTank() {
    return {std::get<0>(GetParam()), std::get<1>(GetParam()), std::get<2>(GetParam())};
  }

  DryTank tank = emptyTank();
};

INSTANTIATE_TEST_SUITE_P(Solids, Collide,
                         testing::Values(std::tuple(2, 1, 1.0F), std::tuple(3, 1, 1.0F),
                                         std::tuple(2, 40, 1.0F), std::tuple(3, 40, 1.0F),
                                         std::tuple(2, 1, 100.0F), std::tuple(3, 1, 0.001F),
                                         std::tuple(2, 7, 0.001F), std::tuple(3, 7, 100.0F)));

TEST_P(Collide, AStackOfEightStands) {
  const auto placeOf = [](int k) { return glm::vec3(5 + 0.05 * (k % 3), 0.5 + k, 5); };
  for (int k = 0; k < 8; ++k)
    tank.addBox(placeOf(k) + glm::vec3(0, 0.02 * k, 0), glm::vec3(1), 700, {0, 11 * k, 0});
  tank.run(3);
  for (int k = 0; k < 8; ++k)
    EXPECT_LT(glm::distance(tank.solids[k].center, tank.toMeters(placeOf(k))), 0.01 * tank.scale)
        << k;
  EXPECT_LT(tank.topSpeed(), 0.002);
}

TEST_P(Collide, ALightBoxBearsOneOf500TimesItsMass) {
  tank.addBox({5, 0.5, 5}, glm::vec3(1), 50);
  tank.addBox({5.2, 2, 5.1}, glm::vec3(1), 25000);
  tank.run(2);
  EXPECT_NEAR(tank.centerOf(0).y, 0.5, 0.002);
  EXPECT_NEAR(tank.centerOf(1).y, 1.5, 0.002);
  EXPECT_NEAR(tank.centerOf(1).x, 5.2, 0.01);
  EXPECT_LT(tank.topSpeed(), 0.002);
}

TEST_P(Collide, ACrateRestsOnNarrowBeams) {
  tank.addBox({4.43, 3, 5}, {0.04, 0.3, 10}, 0);
  tank.addCapsule({5.61, 3.1, tank.dimensions == 2 ? 5 : 0}, {5.61, 3.1, 10}, 0.05, 0);
  tank.addBox({5, 6, 5}, {2.3, 0.6, 1}, 600, {0, 20, 0});
  tank.run(2);
  EXPECT_NEAR(tank.centerOf(2).y, 3.45, 0.002);
  EXPECT_NEAR(tank.centerOf(2).x, 5, 0.02);
  EXPECT_LT(tank.topSpeed(), 0.002);
}

TEST_P(Collide, BodiesPressedByThirtyTimesTheirWeightDoNotSinkIn) {
  tank.addBox({7.5, 0.5, 5}, {5, 1, 5}, 0);
  for (const float x : {1.0F, 6.0F}) {
    const float y = x < 5 ? 0.5 : 1.5;
    tank.addBox({x, y, 5}, glm::vec3(0.4), 100, {0, 0, 10});
    tank.addBall({x + 1, y, 5}, 0.2, 100);
    tank.addCapsule({x + 2, y, 5}, {x + 3, y + 0.1, 5}, 0.2, 100);
  }
  tank.run(1, [&](float dt) {
    for (Solid& solid : tank.solids)
      if (solid.isBody()) solid.velocity.y -= 30 * tank.gravity * tank.scale * dt;
  });
  for (std::size_t k = 1; k < 7; ++k)
    EXPECT_NEAR(tank.centerOf(k).y, k < 4 ? 0.2 : 1.2, 0.001) << k;
}

TEST_P(Collide, FrictionHoldsByTheWeightThatTheWaterLeaves) {
  for (const float sideways : {0.15F, 0.3F}) {
    tank = emptyTank();
    tank.addBox({2, 0.25, 5}, {1, 0.5, 1}, 2000);
    tank.run(1, [&](float dt) {
      tank.solids[0].velocity += tank.toMeters({sideways, 0.5, 0}) * tank.gravity * dt;
    });
    EXPECT_NEAR(tank.velocityOf(0).x, std::max(0.0, sideways - 0.4 * 0.5) * tank.gravity, 0.005);
    EXPECT_NEAR(tank.centerOf(0).y, 0.25, 1e-4);
  }
}

TEST_P(Collide, ABallRollsDownASlope) {
  const float slope = glm::radians(20.0F);
  tank.addBox({5, 5, 5}, {9, 1, 9}, 0, {0, 0, 20});
  tank.addBall({5 - std::sin(slope), 5 + std::cos(slope), 5}, 0.5, 900);
  tank.run(1);
  const double expected = tank.gravity * std::sin(slope) / (tank.dimensions == 2 ? 1.5 : 1.4);
  EXPECT_NEAR(glm::length(tank.velocityOf(1)), expected, 0.01 * expected);
}

TEST_P(Collide, NothingFastGetsThroughAThinWall) {
  std::mt19937 random(7);
  std::uniform_real_distribution<float> any(-1, 1);
  const auto vector = [&] { return glm::vec3{any(random), any(random), any(random)}; };
  for (int shot = 0; shot < 60; ++shot) {
    tank = emptyTank();
    if (tank.dimensions == 3 || shot % 2 == 0) {
      tank.addBox(glm::vec3(5), {0.01, 12, 12}, 0);
    } else {
      for (int k = 0; k < 40; ++k)
        tank.addCapsule({5, 0.25 * k, 0}, {5, 0.25 * (k + 1), 0}, 0.005, 0);
    }
    const glm::vec3 start = glm::vec3(3, 5, 5) + vector();
    if (shot % 3 == 0) tank.addBall(start, 0.03, 500);
    if (shot % 3 == 1) tank.addBox(start, {0.8, 0.02, 0.3}, 500, 90.0F * vector());
    if (shot % 3 == 2) tank.addCapsule(start, start + 0.6F * vector(), 0.01, 500);
    tank.throwLast((glm::vec3(1, 0, 0) + 0.4F * vector()) * (20.0F + 2 * shot));
    tank.solids.back().spin.z = 40 * any(random);
    float farthest = 0;
    tank.run(0.25, [&](float) {
      farthest = std::max(farthest, tank.solids.back().trueShape().bounds().max[0] / tank.scale);
    });
    EXPECT_LT(tank.solids.back().center.x / tank.scale, 5) << shot;
    EXPECT_LT(farthest, 5.005) << shot;
  }
}

TEST_P(Collide, ABodyThatIsStruckIsNotDrivenThroughAWall) {
  tank.gravity = 0;
  tank.addBox(glm::vec3(5), {0.01, 12, 12}, 0);
  tank.addBox({4.8, 5, 5}, glm::vec3(0.1), 500);
  tank.addBox({2, 5, 5}, glm::vec3(0.5), 5000);
  tank.throwLast({40, 0, 0});
  tank.run(0.2);
  EXPECT_NEAR(tank.centerOf(1).x, 4.945, 0.003);
  EXPECT_NEAR(tank.centerOf(2).x, 4.645, 0.01);
}

TEST_P(Collide, AFastBodyPassesThroughASlotUntouched) {
  for (int shot = 0; shot < 10; ++shot) {
    tank = emptyTank();
    tank.gravity = 0;
    for (const float side : {-1.0F, 1.0F}) tank.addBox({5, 5 + 0.76 * side, 5}, glm::vec3(1), 0);
    const glm::vec3 start(2 + 0.037 * shot, 5, 5);
    if (shot % 2 == 0) tank.addBall(start, 0.25, 500);
    if (shot % 2 == 1) tank.addBox(start, glm::vec3(0.5), 500);
    tank.throwLast({25, 0, 0});
    tank.run(0.2);
    EXPECT_NEAR(tank.centerOf(2).x, start.x + 5, 0.001) << shot;
  }
}

TEST_P(Collide, ABoxSlidesOverSeams) {
  for (int k = 0; k < 10; ++k) tank.addBox({0.5 + k, 0.5, 5}, {1, 1, 4}, 0);
  tank.addBox({1, 1.2, 5}, {0.7, 0.4, 0.7}, 500);
  tank.throwLast({7, 0, 0});
  tank.run(2);
  EXPECT_NEAR(tank.centerOf(10).x, 1 + 7 * 7 / (2 * 0.4 * tank.gravity), 0.07);
}

TEST_P(Collide, ABoxThatIsPushedSlowlyDoesNotCatchOnASeam) {
  for (const float x : {2.5F, 7.5F}) tank.addBox({x, 0.5, 5}, {5, 1, 4}, 0);
  tank.addBox({4.48, 1.2, 5}, {1, 0.4, 1}, 500);
  tank.run(1,
           [&](float dt) { tank.solids[2].velocity.x += 0.42F * tank.gravity * tank.scale * dt; });
  EXPECT_NEAR(tank.velocityOf(2).x, 0.02 * tank.gravity, 0.01);
}

TEST_P(Collide, ThinSolidsMeetByTheirTrueShapesAndMasses) {
  tank.gravity = 0;
  tank.addBox({5, 5, 5}, {0.01, 1, 1}, 3000);
  tank.addBox({4, 5, 5}, {0.02, 1, 1}, 500);
  tank.throwLast({4, 0, 0});
  tank.run(1);
  EXPECT_NEAR(tank.velocityOf(0).x, 1, 0.002);
  EXPECT_NEAR(tank.centerOf(0).x - tank.centerOf(1).x, 0.015, 0.001);
}

TEST_P(Collide, OverlappingBodiesPartWithoutFlyingOff) {
  tank.gravity = 0;
  for (int k = 0; k < 2; ++k) tank.addBall({2, 2, 5}, 0.5, 500);
  for (int k = 0; k < 2; ++k) tank.addBox({7, 2, 5}, glm::vec3(1), 500);
  for (int k = 0; k < 2; ++k) tank.addCapsule({4, 7, 5}, {6, 7, 5}, 0.5, 500);
  tank.run(0.5);
  for (const std::size_t k : {0, 2, 4})
    EXPECT_NEAR(glm::distance(tank.centerOf(k), tank.centerOf(k + 1)), 1, 0.02) << k;
  EXPECT_EQ(tank.topSpeed(), 0);
}

TEST_P(Collide, ABodyThatAPaddleCrushesComesToNoHarm) {
  tank.add({{.swing = tank.toMeters({1.4, 0, 0}), .period = 1},
            SolidPlan::Form::kBox,
            tank.toMeters({1.5, -1, -1}),
            tank.toMeters({4, 9, 11})});
  tank.addBox({0.7, 0.5, 5}, glm::vec3(1), 500);
  float fastest = 0;
  tank.run(2.4, [&](float) { fastest = std::max(fastest, glm::length(tank.velocityOf(1))); });
  EXPECT_LT(fastest, 20);  // Twice the paddle's.
  EXPECT_NEAR(tank.centerOf(1).y, 0.5, 0.25);
  EXPECT_GT(tank.centerOf(1).x, 0.49);
}

TEST_P(Collide, AHeapSettlesAndACopyGoesOnToTheSameBits) {
  for (int k = 0; k < 20; ++k) {
    const auto onBowl = [](int j) { return glm::vec3(0.5 * j, 0.03 * (j - 10) * (j - 10), 5); };
    tank.addCapsule(onBowl(k), onBowl(k + 1), 0.1, 0);
  }
  for (int k = 0; k < 9; ++k) {
    const glm::vec3 place(4 + 0.9 * (k % 3), 1 + 0.9 * k, 5 + 0.1 * (k % 2));
    if (k % 3 == 0) tank.addCapsule(place, place + glm::vec3(0.6, 0.1, 0.2), 0.2, 900);
    if (k % 3 != 0) tank.addBox(place, {0.9, 0.5, 0.7}, 300.0F * k, glm::vec3(17 * k));
  }
  tank.run(1.5);
  DryTank copy = tank;
  tank.run(0.5);
  copy.run(0.5);
  for (std::size_t k = 20; k < tank.solids.size(); ++k) {
    EXPECT_EQ(tank.solids[k].center, copy.solids[k].center);
    EXPECT_EQ(tank.solids[k].spin, copy.solids[k].spin);
    EXPECT_GT(tank.solids[k].trueShape().bounds().min[1] / tank.scale, -0.005);
    EXPECT_LT(tank.centerOf(k).y, 3);
    EXPECT_TRUE(tank.dimensions == 3 || (tank.centerOf(k).z == 0 && tank.solids[k].spin.x == 0));
  }
}

TEST(Solids, BodiesAtRestAllocateNothing) {
  DryTank tank;
  for (int k = 0; k < 3; ++k) tank.addBox({5, 0.5 + k, 5}, glm::vec3(1), 700, {0, 30 * k, 0});
  tank.run(1);
  const std::size_t before = allocationCount();
  tank.run(1);
  EXPECT_EQ(allocationCount(), before);
}

}  // namespace
}  // namespace sphlab::test
