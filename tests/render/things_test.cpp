// Solids, sprites and their shadows, and the bounds of a picture.
#include "render/picking.h"
#include "support/looks.h"
#include "support/meshes.h"

namespace sphlab::test {
namespace {

TEST_F(Looks, AShadowFallsAwayFromTheSun) {
  const glm::vec3 sun = towardSun({0, 1, 0});
  const glm::vec3 middle(2, 1.3, 0.8);
  const glm::vec3 away = middle - sun * middle.y / sun.y;
  const glm::vec3 toward(2 * middle.x - away.x, 0, 2 * middle.z - away.z);
  for (const std::string caster : {"solid", "liquid", "particles"}) {
    emptyTank(3);
    markings.asLiquid = caster != "particles";
    lookDown();
    draw(Quality::kMedium);
    const float awayBefore = brightnessOf(colorAt(away));
    const float towardBefore = brightnessOf(colorAt(toward));
    caster == "solid" ? addBall(middle, 0.3F) : pour(middle - 0.3F, middle + 0.3F);
    draw(Quality::kMedium);
    EXPECT_LT(brightnessOf(colorAt(away)), 0.85 * awayBefore) << caster;
    EXPECT_NEAR(brightnessOf(colorAt(toward)), towardBefore, 1) << caster;
  }
}

TEST_F(Looks, ASunkenBallIn2DHasNoGlowAroundItAndNoHoleUnderIt) {
  emptyTank(2);
  pour({0, 0, 0}, {4, 1.6, 0});
  const glm::vec3 beside(2.42, 0.12, 0);
  const glm::vec3 under(2.2, 0.02, 0);
  draw(Quality::kFull);
  const float besideBefore = brightnessOf(colorAt(beside, 1));
  const float underBefore = colorAt(under, 0).b;

  const glm::vec3 center(2, 0.5, 0);
  const auto all = std::exchange(snapshot.particles, {});
  snapshot.tags.clear();
  for (const Point& point : all) {
    if (glm::distance(toVector(point), center) > 0.55F) addParticle(toVector(point));
  }
  addBall(center, 0.5F);
  draw(Quality::kFull);
  EXPECT_LT(brightnessOf(colorAt(beside, 1)), 1.15 * besideBefore);
  EXPECT_NEAR(colorAt(under, 0).b, underBefore, 0.2 * underBefore);
}

// A U in 2D and a ring in 3D, each with a ball beside it as a second part.
TEST_F(Looks, PolygonsMeshesAndPartsAreDrawnWhereTheyArePicked) {
  for (const int dimensions : {2, 3}) {
    emptyTank(dimensions);
    markings.asLiquid = false;
    SolidPlan plan{{500}, SolidPlan::Form::kParts};
    const glm::vec3 beside(3.2, 1, dimensions - 2);
    plan.parts = {{{}, SolidPlan::Form::kBall, beside, beside, 0.3F},
                  TestMesh::ring(0.6, 0.2, 12).at({1.6, 1, 1}, 0, 1, {70, 0, 0})};
    if (dimensions == 2) {
      plan.parts[1] = {{}, SolidPlan::Form::kPolygon};
      plan.parts[1].points = {{1, 0.5, 0},   {2.5, 0.4, 0}, {2.5, 1.6, 0}, {2.1, 1.6, 0},
                              {2.1, 0.8, 0}, {1.4, 0.8, 0}, {1.2, 1.5, 0}};
    }
    snapshot.solids.emplace_back(plan, dimensions, snapshot.spacing);
    draw(Quality::kLow);
    int drawn = 0;
    int wrong = 0;
    for (int k = 0; k < image.width * image.height; k += 7) {
      const glm::ivec2 at(k % image.width, k / image.width);
      const glm::vec2 screen = glm::vec2(at) + 0.5F;
      const auto isPainted = [&](glm::ivec2 offset) {
        const glm::vec3 color = pixel(glm::clamp(at + offset, {0, 0}, glm::ivec2(kCanvas) - 1));
        return color.r > color.b + 20;
      };
      bool isNearPaint = false;  // Picking allows the mouse two pixels.
      for (int n = 0; n < 49; ++n) isNearPaint |= isPainted({n % 7 - 3, n / 7 - 3});
      const bool isPicked = pickSolid(snapshot, camera, screen).has_value();
      drawn += isPainted({0, 0}) ? 1 : 0;
      wrong += (isPicked ? !isNearPaint : isPainted({0, 0})) ? 1 : 0;
    }
    EXPECT_GT(drawn, 300) << dimensions << "D";
    EXPECT_EQ(wrong, 0) << dimensions << "D";
  }
}

// They are sorted anew as they move, so the picture would otherwise flicker.
TEST_F(Looks, TheOrderOfSmallSpritesHardlyShowsIn2D) {
  emptyTank(2);
  markings.asLiquid = false;
  pour({0, 0, 0}, {4, 1, 0});
  const Image first = draw(Quality::kLow);
  std::ranges::reverse(snapshot.particles);
  draw(Quality::kLow);
  int changed = 0;
  for (std::size_t k = 0; k < image.rgb.size(); ++k)
    changed += std::abs(image.rgb[k] - first.rgb[k]) > 12 ? 1 : 0;
  EXPECT_LT(changed, std::ssize(snapshot.particles));
}

TEST_F(Looks, ABallDarkensTheOneBehindIt) {
  markings.asLiquid = false;
  snapshot.spacing = 0.4F;
  const glm::vec3 middle(2, 1, 1);
  const glm::mat3 axes = glm::transpose(glm::mat3(camera.view()));
  addParticle(middle);
  draw(Quality::kFull);
  const float alone = brightnessOf(colorAt(middle, 1));
  // On the side away from the sun, and clear of its middle.
  addParticle(middle + axes * glm::vec3(0.3, 0, 0.35));
  draw(Quality::kFull);
  EXPECT_LT(brightnessOf(colorAt(middle, 1)), 0.96 * alone);
}

TEST_F(Looks, FullQualitySmoothsTheEdgesOfSolids) {
  addBall({2, 1, 1}, 0.5F);
  const glm::ivec2 center = camera.toScreen({2, 1, 1}).value();
  // Of 31 columns through the ball's top, those whose first pixel is only partly the ball's.
  const auto blendedColumns = [&](Quality quality) {
    draw(quality);
    int count = 0;
    for (int x = -15; x <= 15; ++x) {
      glm::ivec2 at = center + glm::ivec2(x, 0);
      while (pixel(at).r > pixel(at).b) --at.y;
      count += pixel(at + glm::ivec2(0, 1)).r < 0.85 * pixel(at + glm::ivec2(0, 2)).r ? 1 : 0;
    }
    return count;
  };
  EXPECT_EQ(blendedColumns(Quality::kLow), 0);
  EXPECT_GT(blendedColumns(Quality::kFull), 8);
}

TEST_F(Looks, APictureFillsExactlyItsViewportOfTheBoundFramebuffer) {
  for (const int dimensions : {2, 3}) {
    for (const bool asLiquid : {false, true}) {
      emptyTank(dimensions);
      markings.asLiquid = asLiquid;
      pour({0, 0, 0}, toVector(snapshot.tank.max), {1, 255, 0});
      camera.setViewport({{31, 20}, {201, 99}});
      camera.zoom(2.5, {131, 70});
      draw(Quality::kFull);
      int wrong = 0;
      for (int k = 0; k < image.width * image.height; ++k) {
        const glm::ivec2 at(k % image.width, k / image.width);
        const bool isInside = at.x >= 31 && at.x < 232 && at.y >= 20 && at.y < 119;
        const bool isUntouched =
            pixel(at) == glm::round(255.0F * unpacked(backdropOf(Theme::kDark)));
        wrong += isInside == isUntouched ? 1 : 0;
      }
      EXPECT_EQ(wrong, 0) << dimensions << "D, liquid: " << asLiquid;
    }
  }
}

}  // namespace
}  // namespace sphlab::test
