// What pixels can prove about the looks of the water.
#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <random>

#include "core/vector.h"
#include "gl/window.h"
#include "io/scenes/scene_file.h"
#include "render/picking.h"
#include "render/water_renderer.h"
#include "support/helpers.h"
#include "support/meshes.h"
#include "support/process.h"
#include "world/dyes.h"

namespace sphlab::test {
namespace {

constexpr glm::vec2 kCanvas(321, 243);

float brightnessOf(glm::vec3 color) {
  return glm::dot(color, glm::vec3(0.3F, 0.59F, 0.11F));
}

// A tank of 4 x 2 m, and in 3D 2 m from front to back, into which tests put still water.
class Looks : public testing::Test {
 protected:
  Looks() { emptyTank(3); }
  ~Looks() override { EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR}); }

  void emptyTank(int dimensions) {
    snapshot = {};
    snapshot.dimensions = dimensions;
    snapshot.tank = {{0, 0, 0}, {4, 2, dimensions == 3 ? 2.0F : 0}};
    snapshot.spacing = 0.1F;
    snapshot.water = {.waveSpeed = 3};
    camera.setViewport({{0, 0}, kCanvas});
    camera.frame(snapshot.tank, dimensions);
    markings.asLiquid = true;
  }

  void addParticle(glm::vec3 place, Appearance appearance = {0, 255, 0}) {
    snapshot.tags.push_back({static_cast<std::uint32_t>(snapshot.tags.size()), appearance, {}});
    snapshot.particles.push_back(toPoint(place));
  }

  void pour(glm::vec3 min, glm::vec3 max, Appearance appearance = {0, 255, 0}) {
    const glm::ivec3 counts = glm::max(glm::round((max - min) / snapshot.spacing), 1.0F);
    for (int k = 0; k < counts.x * counts.y * counts.z; ++k) {
      const glm::vec3 cell(k % counts.x, k / counts.x % counts.y, k / counts.x / counts.y);
      addParticle(min + (cell + 0.5F) / glm::vec3(counts) * (max - min), appearance);
    }
  }

  void addBall(glm::vec3 center, float radius) {
    SolidPlan plan;
    plan.form = SolidPlan::Form::kBall;
    plan.from = plan.to = center;
    plan.radius = radius;
    plan.density = 500;
    snapshot.solids.emplace_back(plan, snapshot.dimensions, snapshot.spacing);
  }

  void lookDown() { camera.orbit({0, kCanvas.y}); }

  const Image& draw(Quality quality) {
    renderer.upload(snapshot);
    target.begin(kCanvas);
    WaterRenderer::clear(markings.theme);
    renderer.draw(snapshot, camera, markings, kCanvas.y, 1, quality);
    return image = gl::Window::readPixels({0, 0, kCanvas});
  }

  glm::vec3 pixel(glm::ivec2 at) const {
    const std::uint8_t* const rgb = &image.rgb.at(3 * (at.y * image.width + at.x));
    return {rgb[0], rgb[1], rgb[2]};
  }

  // The mean of the pixels around where a point was drawn.
  glm::vec3 colorAt(glm::vec3 point, int reach = 3) const {
    const int side = 2 * reach + 1;
    glm::vec3 sum(0);
    for (int k = 0; k < side * side; ++k)
      sum += pixel(glm::ivec2(camera.toScreen(point).value()) + glm::ivec2(k % side, k / side) -
                   reach);
    return sum / static_cast<float>(side * side);
  }

  ScratchFolder folder;
  VirtualDisplay display;
  gl::Window window{"test", {64, 64}, 1};
  gl::RenderTarget target{GL_RGBA8, GL_DEPTH_COMPONENT24};
  WaterRenderer renderer;
  Snapshot snapshot;
  Camera camera;
  Markings markings;
  Image image;
};

TEST_F(Looks, DeeperWaterIsDarker) {
  for (const Quality quality : {Quality::kLow, Quality::kFull}) {
    float shallower = 255;
    for (const float depth : {0.2F, 0.6F, 1.4F}) {
      emptyTank(3);
      lookDown();
      pour({0, 0, 0}, {4, depth, 2});
      draw(quality);
      const float brightness = brightnessOf(colorAt({2, depth, 1}, 20));
      EXPECT_LT(brightness, shallower - 10) << depth;
      shallower = brightness;
    }
    emptyTank(2);
    pour({0, 0, 0}, {4, 1.5, 0});
    draw(quality);
    EXPECT_LT(brightnessOf(colorAt({2, 0.3, 0})), brightnessOf(colorAt({2, 1.3, 0})) - 30);
  }
}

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

TEST_F(Looks, ACalmPoolsNormalsAreFlat) {
  writeText("pool.toml",
            "[tank]\nmax = [4, 2, 2]\n[fluid]\nspacing = 0.1\nviscosity = 0.02\n"
            "[[block]]\nmax = [4, 0.4, 2]\n");
  Simulation pool(loadScene("pool.toml"));
  runFor(pool, 2);
  capture(pool, {}, snapshot);
  // No real pool stays a lattice, so the particles are also moved by up to a fifth of a spacing.
  std::mt19937 random(1);
  std::uniform_real_distribution<float> jitter(-0.02F, 0.02F);
  for (Point& particle : snapshot.particles) {
    for (std::size_t axis = 0; axis < 3; ++axis) particle[axis] += jitter(random);
  }
  draw(Quality::kFull);

  glBindTexture(GL_TEXTURE_2D, renderer.liquid().surfaceTexture());
  glm::ivec2 size(0);
  glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &size.x);
  glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &size.y);
  std::vector<glm::vec4> surface(size.x * size.y);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, surface.data());
  const glm::vec3 up = camera.view()[1];
  float squares = 0;
  float worst = 0;
  constexpr int kSide = 30;
  for (int k = 0; k < kSide * kSide; ++k) {
    const glm::vec2 share = glm::vec2(k % kSide, k / kSide) / (kSide - 1.0F);
    const glm::vec2 screen =
        camera.toScreen({0.3 + 3.4 * share.x, 0.43, 0.3 + 1.4 * share.y}).value();
    const glm::ivec2 texel = screen / kCanvas * glm::vec2(size);
    const glm::vec4 sample = surface[(size.y - 1 - texel.y) * size.x + texel.x];
    ASSERT_GT(sample.w, 0.5);
    const glm::vec2 across = glm::vec2(sample) / sample.w;
    const glm::vec3 normal(across, std::sqrt(1 - glm::dot(across, across)));
    const float degrees = glm::degrees(glm::distance(normal, up));
    squares += degrees * degrees;
    worst = std::max(worst, degrees);
  }
  EXPECT_LT(std::sqrt(squares) / kSide, 1.5);
  EXPECT_LT(worst, 5);
}

TEST_F(Looks, DyesKeepTheirColors) {
  for (const int dimensions : {2, 3}) {
    emptyTank(dimensions);
    const float back = snapshot.tank.max[2];
    const std::array<std::uint8_t, 4> dyes{1, 2, 3, 4};
    for (const std::uint8_t dye : dyes) pour({dye - 1, 0, 0}, {dye, 0.8, back}, {dye, 255, 0});
    draw(Quality::kMedium);
    for (const std::uint8_t dye : dyes) {
      const glm::vec3 seen = glm::normalize(colorAt({dye - 0.4, 0.5, back}));
      const auto* const likest = std::ranges::max_element(kDyes, {}, [&](const Dye& row) {
        return glm::dot(seen, glm::normalize(unpacked(row.color)));
      });
      EXPECT_EQ(likest->name, kDyes[dye].name) << dimensions << "D";
    }
  }
}

TEST_F(Looks, ADyeDeepensWithItsThicknessAndShowsTheFloor) {
  constexpr Appearance kYellow{5, 255, 0};
  lookDown();
  pour({0, 0, 0}, {4, 0.3, 2}, kYellow);
  draw(Quality::kLow);
  const glm::vec3 shallow = colorAt({2, 0.3, 1}, 20);
  // Straight down, the middles of a light and a dark tile.
  const auto quarter = static_cast<float>(gridStep(snapshot.tank) / 4);
  EXPECT_GT(std::abs(colorAt({2 + quarter, 0, 1 + quarter}, 1).r -
                     colorAt({2 - quarter, 0, 1 + quarter}, 1).r),
            10);
  pour({0, 0.3, 0}, {4, 1.2, 2}, kYellow);
  draw(Quality::kLow);
  const glm::vec3 deep = colorAt({2, 1.2, 1}, 20);
  EXPECT_LT(brightnessOf(deep), brightnessOf(shallow) - 20);
  EXPECT_LT(deep.b / deep.r, 0.5 * shallow.b / shallow.r);
}

TEST_F(Looks, SilverMirrorsLampsAndHidesWhatIsInIt) {
  pour({0, 0, 0}, {4, 1.2, 2}, {6, 255, 0});
  draw(Quality::kLow);
  std::vector<float> reds;
  for (int k = 3; k < 38; ++k) reds.push_back(colorAt({0.1 * k, 0.6, 2}, 0).r);
  EXPECT_GT(std::ranges::max(reds), std::ranges::min(reds) + 100);
  const glm::vec3 middle(2, 0.6, 1.4);
  const glm::vec3 before = colorAt(middle);
  addBall(middle, 0.3F);
  draw(Quality::kLow);
  EXPECT_LT(glm::distance(colorAt(middle), before), 2);
}

// As it shrinks away to become a drop, it must not show as a thick spot.
TEST_F(Looks, AParticleLeavesTheLiquidWithoutAFlash) {
  pour({1, 0.4, 1}, {3, 1.6, 1.2});
  const Image without = draw(Quality::kLow);
  addParticle({2, 1, 0.8});
  int most = 0;
  for (std::uint8_t fullness = 128; fullness < 146; ++fullness) {
    snapshot.tags.back().appearance.fullness = fullness;
    draw(Quality::kLow);
    for (std::size_t k = 0; k < image.rgb.size(); ++k)
      most = std::max(most, std::abs(image.rgb[k] - without.rgb[k]));
  }
  EXPECT_LT(most, 5);
}

TEST_F(Looks, ThinWaterHasNoPaleRim) {
  pour({1.4, 0.9, 0.9}, {2.6, 1.7, 1.1}, {0, 220, 0});
  draw(Quality::kMedium);
  // Blue water has little red, and white has much.
  for (const float x : {1.4F, 2.6F}) {
    float reddest = 0;
    for (int step = -8; step <= 8; ++step) {
      float sum = 0;
      for (int k = 0; k < 10; ++k) sum += colorAt({x + 0.02 * step, 1.05 + 0.05 * k, 1}, 0).r;
      reddest = std::max(reddest, sum / 10);
    }
    EXPECT_LT(reddest, 85) << x;
  }
}

TEST_F(Looks, CalmWaterMirrorsABallAboveIt) {
  pour({0, 0, 0}, {4, 0.6, 2});
  addBall({2, 0.85, 0.6}, 0.2F);
  draw(Quality::kFull);
  // Its image is as far below the surface as it is above.
  EXPECT_GT(colorAt({2, 0.4, 0.6}).r,
            std::max(colorAt({1.4, 0.4, 0.6}).r, colorAt({2.6, 0.4, 0.6}).r) + 25);
}

TEST_F(Looks, TheColorsOfSlotsMeetSharplyInTheLiquid) {
  emptyTank(2);
  snapshot.colorBy = ColorBy::kSlot;
  pour({0, 0, 0}, {4, 1, 0});
  for (Point& particle : snapshot.particles) particle[3] = particle[0] < 2 ? 0 : 0.6F;
  draw(Quality::kFull);
  for (const float side : {-1.0F, 1.0F})
    EXPECT_LT(glm::distance(colorAt({2 + 0.04 * side, 0.85, 0}, 0),
                            colorAt({2 + 0.3 * side, 0.85, 0}, 0)),
              20);
}

TEST_F(Looks, ASunkenBodyShowsThroughTheWater) {
  pour({0, 0, 0}, {4, 0.9, 2});
  lookDown();
  draw(Quality::kLow);
  const float redBefore = colorAt({2, 0.7, 1}).r;
  addBall({2, 0.4, 1}, 0.35F);
  draw(Quality::kLow);
  const float redUnderWater = colorAt({2, 0.7, 1}).r;
  snapshot.particles.clear();
  snapshot.tags.clear();
  draw(Quality::kLow);
  EXPECT_GT(redUnderWater, redBefore + 40);
  EXPECT_LT(redUnderWater, colorAt({2, 0.7, 1}).r - 20);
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

TEST_F(Looks, FoamIsWhiteAndFollowsSimulatedTimeAlone) {
  for (const int dimensions : {2, 3}) {
    emptyTank(dimensions);
    const float back = snapshot.tank.max[2];
    pour({0, 0, 0}, {2, 0.6, back});
    pour({2, 0, 0}, {4, 0.6, back}, {0, 200, 50000});
    const Image first = draw(Quality::kLow);
    EXPECT_GT(colorAt({3, 0.5, back / 2}).r, colorAt({1, 0.5, back / 2}).r + 50);
    snapshot.water->seconds = 0.1;
    EXPECT_TRUE(draw(Quality::kLow).rgb != first.rgb);
    snapshot.water->seconds = 0;
    EXPECT_TRUE(draw(Quality::kLow).rgb == first.rgb);
  }
}

TEST_F(Looks, BubblesRise) {
  emptyTank(2);
  pour({0, 0, 0}, {4, 1.8, 0});
  const Image clear = draw(Quality::kMedium);
  for (std::size_t i = 0; i < snapshot.tags.size(); ++i)
    snapshot.tags[i].appearance.foam = std::abs(snapshot.particles[i][1] - 0.75) < 0.01 ? 60000 : 0;
  draw(Quality::kMedium);
  const auto changesBetween = [&](float low, float high) {
    const auto rowOf = [&](float y) {
      return static_cast<int>(camera.toScreen({0, y, 0}).value().y);
    };
    int count = 0;
    for (int k = 3 * image.width * rowOf(high); k < 3 * image.width * rowOf(low); ++k)
      count += image.rgb[k] > clear.rgb[k] + 5 ? 1 : 0;
    return count;
  };
  EXPECT_GT(changesBetween(0.98F, 1.5F), 10);
  EXPECT_EQ(changesBetween(0, 0.52F), 0);
}

TEST_F(Looks, ADropShowsUnlessASolidHidesIt) {
  const glm::vec3 middle(2, 1.4, 1);
  snapshot.spacing = 0.3F;
  draw(Quality::kLow);
  const float before = brightnessOf(colorAt(middle, 2));
  addParticle(middle, {0, 80, 0});
  draw(Quality::kLow);
  EXPECT_GT(brightnessOf(colorAt(middle, 2)), before + 30);
  addBall(middle, 0.4F);
  const Image hidden = draw(Quality::kLow);
  snapshot.particles.clear();
  snapshot.tags.clear();
  EXPECT_TRUE(draw(Quality::kLow).rgb == hidden.rgb);
}

TEST_F(Looks, WaterIsLevelRightUpToASolidIn2D) {
  emptyTank(2);
  pour({0, 0, 0}, {2, 1, 0});
  SolidPlan wall;
  wall.form = SolidPlan::Form::kBox;
  wall.from = {2, 0, 0};
  wall.to = {3, 2, 0};
  snapshot.solids.emplace_back(wall, 2, snapshot.spacing);
  draw(Quality::kFull);
  const auto surfaceRowAt = [&](float x) {
    glm::ivec2 at = camera.toScreen({x, 1.5, 0}).value();
    while (pixel(at).b < 150) ++at.y;
    return at.y;
  };
  EXPECT_NEAR(surfaceRowAt(1.98F), surfaceRowAt(1), 1);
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
