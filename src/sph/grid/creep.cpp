#include "sph/grid/creep.h"

#include <algorithm>
#include <cmath>

namespace sphlab {
namespace {

// The water around a body. Heights are along `up`, in m.
struct Surroundings {
  float top = -HUGE_VALF;  // Of the body.
  float level = -HUGE_VALF;
  float lightest = HUGE_VALF;  // Of the liquids, over water's density.
  float heaviest = 0;
};

Surroundings surroundingsOf(std::span<const GridFields::Patch> patches, const glm::vec3& up) {
  Surroundings water;
  glm::vec2 sums(0);
  for (const GridFields::Patch& patch : patches) {
    const float height = glm::dot(patch.point, up);
    water.top = std::max(water.top, height);
    if (patch.depth <= 0) continue;
    sums += patch.area * patch.depth * glm::vec2(height + patch.depth, 1);
    water.lightest = std::min(water.lightest, patch.density);
    water.heaviest = std::max(water.heaviest, patch.density);
  }
  if (sums[1] > 0) water.level = sums[0] / sums[1];
  return water;
}

// Whether a contact keeps a body from going that way. Of two bodies, only the first has the load.
bool isBorne(std::span<const Solid> solids, std::size_t body, const glm::vec3& way) {
  for (std::size_t k = 0; k <= body; ++k) {
    for (const Load& load : solids[k].loads) {
      if (k != body && load.other != body) continue;
      const glm::vec3 force = k == body ? load.force : -load.force;
      if (glm::dot(force, way) < -0.3F * glm::length(force)) return true;
    }
  }
  return false;
}

}  // namespace

Creep creepOf(std::span<const Solid> solids, std::span<const GridFields::Patch> patches,
              const glm::vec3& gravity, float viscosity) {
  const Solid& body = solids[patches.front().solid];
  const float pull = glm::length(gravity);
  if (!body.isBody() || body.pivot || body.target || pull == 0) return {};
  const glm::vec3 up = -gravity / pull;
  const Surroundings water = surroundingsOf(patches, up);
  const auto density = static_cast<float>(body.density / kRestDensity);
  const bool sinks = density > water.heaviest;
  const glm::vec3 way = sinks ? -up : up;
  const float contrast = sinks ? density / water.heaviest - 1 : 1 - density / water.lightest;
  // The level is only known so well. A heavy body that near it is awash, and a light one has
  // arrived.
  const float depth = (water.level - water.top) / body.spacing + (sinks ? 1.0F : 0.0F);
  if (depth <= 0 || contrast <= 0 || isBorne(solids, patches.front().solid, way)) return {};

  float area = 0;
  for (const GridFields::Patch& patch : patches) {
    // A hull keeps water out, and may float although it is heavy.
    const float keptOut = water.level - glm::dot(patch.point, up) - std::max(patch.depth, 0.0F);
    if (body.assembly && !patch.isCovered && keptOut > body.spacing) return {};
    area += std::max(glm::dot(patch.areaVector, up), 0.0F);
  }
  constexpr float kLayers = 1.5F;  // Of particles, whose weight is the most that it takes.
  const float layer = area / std::pow(body.spacing, static_cast<float>(body.dimensions - 1));
  const float force = kLayers * layer * water.lightest * pull * std::min(2 * depth, 1.0F);
  // Under the speed at which a ball a spacing wide would move by itself, against eddies or by
  // Stokes's law.
  const float drive = pull * body.spacing * std::min(contrast, 0.1F);
  const float speed =
      std::min(0.3F * std::sqrt(drive), drive * body.spacing / (18 * viscosity + 1e-30F));
  return {way, speed, force * body.inverseMass};
}

void applyCreep(std::span<Solid> solids, float dt) {
  for (Solid& solid : solids) {
    const auto& [way, speed, acceleration] = solid.creep;
    const float lack = speed - glm::dot(solid.velocity, way);
    if (lack > 0 && lack < 2 * speed) solid.velocity += way * std::min(lack, acceleration * dt);
  }
}

}  // namespace sphlab
