// The surface of clear water, and the light in it.
#include <random>

#include "io/scenes/scene_file.h"
#include "support/looks.h"

namespace sphlab::test {
namespace {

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

TEST_F(Looks, ABallShowsThroughAThinSheetButHardlyThroughAThickOne) {
  const glm::vec3 middle(2, 1, 0.2);
  const auto redAddedThrough = [&](float thickness) {
    emptyTank(3);
    pour({1, 0.6, 1.8 - thickness}, {3.6, 1.9, 1.8});
    draw(Quality::kLow);
    const float before = colorAt(middle).r;
    addBall(middle, 0.2F);
    draw(Quality::kLow);
    return colorAt(middle).r - before;
  };
  const float thin = redAddedThrough(0.1F);
  EXPECT_GT(thin, 80);
  EXPECT_LT(redAddedThrough(1.4F), 0.5 * thin);
}

TEST_F(Looks, CalmWaterMirrorsABallAboveIt) {
  pour({0, 0, 0}, {4, 0.6, 2});
  addBall({2, 0.85, 0.6}, 0.2F);
  draw(Quality::kFull);
  // Its image is as far below the surface as it is above.
  EXPECT_GT(colorAt({2, 0.4, 0.6}).r,
            std::max(colorAt({1.4, 0.4, 0.6}).r, colorAt({2.6, 0.4, 0.6}).r) + 25);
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

}  // namespace
}  // namespace sphlab::test
