#include <gmock/gmock.h>

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include "render/color_scale.h"

namespace sphlab::test {
namespace {

// Row by row, in linear RGB: full sight, then protanopia, deuteranopia and tritanopia after
// Machado, Oliveira and Fernandes (2009).
const std::array<glm::mat3, 4> kSights{
    glm::mat3(1), glm::mat3(0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052),
    glm::mat3(0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969),
    glm::mat3(1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304)};

// CIELAB, but for the constant in L*. A distance of about 2 can just be seen.
glm::vec3 seenAs(Rgb rgb, const glm::mat3& sight) {
  const glm::vec3 linear = glm::clamp(glm::pow(unpacked(rgb), glm::vec3(2.2F)) * sight, 0.0F, 1.0F);
  const glm::mat3 toXyz(0.434, 0.376, 0.190, 0.213, 0.715, 0.072, 0.018, 0.109, 0.873);
  const glm::vec3 root = glm::pow(linear * toXyz, glm::vec3(1 / 3.0F));
  return {116 * root.y, 500 * (root.x - root.y), 200 * (root.y - root.z)};
}

float leastDifference(const std::vector<Rgb>& colors, Theme theme) {
  float least = 1000;
  for (const glm::mat3& sight : kSights) {
    for (std::size_t a = 0; a < colors.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        least = std::min(least, glm::distance(seenAs(inTheme(colors[a], theme), sight),
                                              seenAs(inTheme(colors[b], theme), sight)));
      }
    }
  }
  return least;
}

TEST(Colors, TheColorBlindCanTellSlotsAndCollisionsApart) {
  std::vector<Rgb> slots(8);
  for (std::uint32_t slot = 0; slot < slots.size(); ++slot) slots[slot] = colorOfSlot(slot);
  for (const Theme theme : {Theme::kDark, Theme::kLight}) {
    EXPECT_GT(leastDifference(slots, theme), 15);
    EXPECT_GT(leastDifference({kRoleColors.begin(), kRoleColors.end()}, theme), 24);
    EXPECT_GT(leastDifference({kAloneColor, kCollisionColor}, theme), 50);
  }
  EXPECT_LT(leastDifference({0xC0703A, 0x7A9632}, Theme::kDark), 10) << "a rust and a moss green";
}

}  // namespace
}  // namespace sphlab::test
