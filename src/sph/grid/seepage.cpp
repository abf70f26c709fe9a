#include "sph/grid/seepage.h"

#include <algorithm>
#include <cmath>

namespace sphlab {
namespace {

// A body under water can close off a pocket that no particle reaches, where real water would seep
// in. So the pressure there is at least that on its top, plus the weight of the water between. What
// faces no other solid, such as the underside of a plug, may well be in the air.
void floodPockets(std::span<GridFields::Patch> patches, const glm::vec3& gravity) {
  float leastHead = HUGE_VALF;
  for (const GridFields::Patch& patch : patches) {
    if (patch.isCovered || glm::dot(patch.normal, gravity) >= -0.7F * glm::length(gravity))
      continue;
    if (patch.pressure[kHydrostatic] <= 0) return;
    leastHead = std::min(leastHead, patch.pressure[kHydrostatic] - glm::dot(gravity, patch.point));
  }
  if (leastHead == HUGE_VALF) return;
  for (GridFields::Patch& patch : patches) {
    if (!patch.isCovered && !patch.facesGap) continue;
    const float flooded = leastHead + glm::dot(gravity, patch.point);
    patch.isCovered |= patch.pressure[kHydrostatic] <= flooded / 2;
    patch.pressure[kHydrostatic] = std::max(patch.pressure[kHydrostatic], flooded);
  }
}

// The particles carry a little of the water's pressure themselves, and press a body against
// whatever it touches. Water that seeps in pushes back. Returns their `force` per area. A blow
// is more than that pressure, and answering it a step late would make the body hop.
float seepageAgainst(const glm::vec3& force, std::span<const GridFields::Patch> patches,
                     float mostPerArea) {
  glm::vec3 covered(0);
  for (const GridFields::Patch& patch : patches) {
    if (patch.isCovered && patch.pressure[kHydrostatic] > 0) covered += patch.areaVector;
  }
  const glm::vec3 way = covered / (glm::length(covered) + 1e-30F);
  float outline = 1e-30F;
  for (const GridFields::Patch& patch : patches)
    outline += std::max(glm::dot(patch.areaVector, way), 0.0F);
  return std::clamp(glm::dot(force, way) / outline, -mostPerArea, mostPerArea);
}

// Covered patches have the pressure of the open water at about the same height.
void seepUnder(std::span<GridFields::Patch> patches, const glm::vec3& gravity, float spacing) {
  float level = 0;  // Of the covered patches, as gravity . position.
  float covered = 0;
  for (const GridFields::Patch& patch : patches) {
    level += patch.isCovered ? patch.area * glm::dot(gravity, patch.point) : 0;
    covered += patch.isCovered ? patch.area : 0;
  }
  if (covered == 0) return;
  level /= covered;
  const auto weightOf = [&](const GridFields::Patch& patch) {
    const float away =
        std::abs(level - glm::dot(gravity, patch.point)) / (glm::length(gravity) * spacing);
    return patch.isCovered ? 0 : patch.area / ((1 + away) * (1 + away) * (1 + away));
  };
  float head = 0;  // Pressure - gravity . position, which is the same all through still water.
  float wet = 0;
  for (const GridFields::Patch& patch : patches) {
    if (patch.pressure[kHydrostatic] <= 0) continue;
    wet += weightOf(patch);
    head += weightOf(patch) * (patch.pressure[kHydrostatic] - glm::dot(gravity, patch.point));
  }
  if (wet == 0) return;
  const auto pressureAt = [&](const GridFields::Patch& patch) {
    return std::max(0.0F, head / wet + glm::dot(gravity, patch.point));
  };
  // Under a dam the pressure falls off toward the dry side.
  float dry = 0;
  for (const GridFields::Patch& patch : patches)
    dry += patch.pressure[kHydrostatic] <= 0 && pressureAt(patch) > 0 ? weightOf(patch) : 0;
  for (GridFields::Patch& patch : patches) {
    if (patch.isCovered) patch.pressure[kHydrostatic] = pressureAt(patch) * wet / (wet + dry);
  }
}

}  // namespace

float addSeepage(std::span<GridFields::Patch> patches, const glm::vec3& pressing,
                 const glm::vec3& gravity, float spacing, float mostPerArea) {
  if (gravity == glm::vec3(0) || std::ranges::none_of(patches, &GridFields::Patch::isCovered))
    return 0;
  floodPockets(patches, gravity);
  seepUnder(patches, gravity, spacing);
  return seepageAgainst(pressing, patches, mostPerArea);
}

}  // namespace sphlab
