#include "solids/solid_motion.h"

#include <algorithm>

#include "core/vector.h"
#include "solids/collisions.h"

namespace sphlab {

void accelerateSolids(std::span<Solid> solids, const Box& tank, const TimeStep& step) {
  for (Solid& solid : solids) solid.accelerate(step);
  resolveCollisions(solids, tank, step);
}

void moveSolids(std::span<Solid> solids, const Box& tank, const TimeStep& step) {
  resolveCollisions(solids, tank, step);
  for (Solid& solid : solids) {
    solid.advance(step);
    // A body stays in the tank even when it is crushed between a paddle and a wall.
    if (solid.isBody())
      solid.center = glm::clamp(solid.center, toVector(tank.min), toVector(tank.max));
  }
}

float topSpeedOf(std::span<const Solid> solids) {
  float top = 0;
  for (const Solid& solid : solids) {
    top = std::max(
        top, glm::length(solid.velocity) + glm::length(solid.spin) * glm::length(solid.halfSize));
  }
  return top;
}

}  // namespace sphlab
