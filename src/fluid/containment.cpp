#include "fluid/containment.h"

#include <algorithm>

#include "fluid/vector.h"

namespace sphlab {
namespace {

// Looks along the axes and diagonals, ever further. If solids fill the tank, it stays.
glm::vec3 freePlaceNear(const Fluid& fluid, const glm::vec3& start) {
  const float farthest = glm::distance(toVector(fluid.tank.min), toVector(fluid.tank.max));
  for (int ring = 0;; ++ring) {
    const float distance = 0.5F * fluid.spacing * std::pow(1.2F, static_cast<float>(ring));
    if (distance > farthest) return start;
    for (int k = 0; k < (fluid.dimensions == 2 ? 9 : 27); ++k) {
      const glm::vec3 direction(k % 3 - 1, k / 3 % 3 - 1, (k / 9 + 1) % 3 - 1);
      const glm::vec3 place = withinTank(fluid, start + noLongerThan(1, direction) * distance);
      if (isFreePlace(fluid, place)) return place;
    }
  }
}

void keepOut(Fluid& fluid, std::size_t particle, float dt) {
  const std::size_t pack = particle / kPackSize;
  glm::vec3 position = toVector(fluid.position[particle]);
  glm::vec3 velocity = toVector(fluid.velocity[particle]);
  bool touched = false;
  fluid.solids.forEachNear(pack, [&](const Solid& solid) {
    const auto [distance, normal] = solid.surfaceNear(position);
    const float depth = kWallMargin * fluid.spacing - distance;
    if (depth <= 0) return;
    touched = true;
    position += depth * normal;
    const float approach = glm::dot(solid.velocityAt(position) - velocity, normal);
    if (approach <= 0) return;
    const glm::vec3 move = approach * dt / (1 + solid.give) * normal;
    velocity += move / dt;
    if (solid.inverseMass > 0)
      fluid.solids.recoil(solid, move, glm::cross(position - solid.center, move));
  });
  if (!touched) return;

  position = withinTank(fluid, position);
  const auto holdsIt = [&](const Solid& solid) {
    return solid.surfaceNear(position).distance < 0.1F * fluid.spacing;
  };
  bool squeezed = false;
  fluid.solids.forEachNear(pack, [&](const Solid& solid) { squeezed |= holdsIt(solid); });
  // After a long way, it may have come to solids that were not near.
  if (glm::distance(position, toVector(fluid.position[particle])) > fluid.spacing / 2) {
    squeezed = std::ranges::any_of(fluid.solids.all(), holdsIt);
  }
  fluid.position[particle] = toPoint(squeezed ? freePlaceNear(fluid, position) : position);
  fluid.velocity[particle] = toPoint(velocity);
}

}  // namespace

void keepOutOfSolids(Fluid& fluid, const StepParameters& step) {
  if (fluid.solids.all().empty()) return;
  parallelFor(fluid.packCount(), kPacksPerBlock, [&](Range packs, int) {
    for (std::size_t pack = packs.begin; pack < packs.end; ++pack) {
      if (!fluid.solids.anyNear(pack)) continue;
      const std::size_t end = std::min(fluid.count, (pack + 1) * kPackSize);
      for (std::size_t i = pack * kPackSize; i < end; ++i) keepOut(fluid, i, step.dt);
    }
  });
  fluid.solids.applyRecoil(step.dt, Solids::Recoil::kKick);
}

glm::vec3 withinTank(const Fluid& fluid, glm::vec3 place) {
  const float margin = kWallMargin * fluid.spacing;
  for (int axis = 0; axis < fluid.dimensions; ++axis) {
    place[axis] =
        std::clamp(place[axis], fluid.tank.min[axis] + margin, fluid.tank.max[axis] - margin);
  }
  return place;
}

bool isFreePlace(const Fluid& fluid, const glm::vec3& place) {
  return withinTank(fluid, place) == place &&
         std::ranges::all_of(fluid.solids.all(), [&](const Solid& solid) {
           return solid.surfaceNear(place).distance >= kWallMargin * fluid.spacing;
         });
}

}  // namespace sphlab
