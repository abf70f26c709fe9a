// What the liquid carries: colors, foam, bubbles and drops.
#include "support/looks.h"
#include "world/dyes.h"

namespace sphlab::test {
namespace {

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

TEST_F(Looks, ADyeShowsFromUnderClearWaterByHowMuchThereIs) {
  lookDown();
  float fainter = 0;
  for (const float depth : {0.0F, 0.1F, 0.3F, 0.6F}) {
    snapshot.particles.clear();
    snapshot.tags.clear();
    pour({0, 0, 0}, {4, 1.2, 2});
    for (std::size_t i = 0; i < snapshot.tags.size(); ++i)
      snapshot.tags[i].appearance.dye = snapshot.particles[i][1] < depth ? 1 : 0;
    draw(Quality::kLow);
    const glm::vec3 seen = colorAt({2, 1.2, 1}, 20);
    EXPECT_GT(seen.r / seen.g, fainter + 0.1F) << depth;
    fainter = seen.r / seen.g;
  }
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

}  // namespace
}  // namespace sphlab::test
