#include "fluid/hand.h"

#include <algorithm>
#include <cmath>

#include "fluid/vector.h"

namespace sphlab {

Hand::Hand(const UseTool& use, Fluid& fluid) : use_(use), center_(use.target), anchor_(use.target) {
  if (const Solid* solid = carried(fluid)) anchor_ = solid->center - use.target;
}

Solid* Hand::carried(Fluid& fluid) const {
  const std::span<Solid> solids = fluid.solids.all();
  return use_.tool == Tool::kCarry && use_.item < solids.size() && solids[use_.item].canBeCarried()
             ? &solids[use_.item]
             : nullptr;
}

void Hand::aim(const UseTool& use, Fluid& fluid) {
  if (use.tool == Tool::kErase) fluid.solids.eraseAlong(use_.target, use.target, use.radius);
  use_ = use;
  if (use.tool == Tool::kWall &&
      glm::distance(anchor_, use.target) > std::max(2 * fluid.spacing, use.radius / 2)) {
    extendWall(fluid, use.target);
  }
}

void Hand::move(Fluid& fluid, const StepParameters& step) {
  velocity_ = (use_.target - center_) / std::max(kHandLagSeconds, step.dt);
  if (use_.tool <= Tool::kPush) velocity_ = noLongerThan(step.maxToolSpeed(), velocity_);
  center_ += velocity_ * step.dt;

  if (Solid* solid = carried(fluid)) {
    // It goes no further out of the tank than it is.
    const glm::vec3 reach = toVector(solid->bounds().max) - solid->center;
    solid->holdAt(glm::clamp(use_.target + anchor_,
                             glm::min(toVector(fluid.tank.min) + reach, solid->center),
                             glm::max(toVector(fluid.tank.max) - reach, solid->center)));
  }
}

void Hand::touch(Fluid& fluid, NeighborSearch& search, Flow& flow, const StepParameters& step) {
  if (use_.tool <= Tool::kPush) {
    steerWater(fluid, search.query(toPoint(center_), use_.radius), step);
  } else if (use_.tool == Tool::kPour) {
    const glm::vec3 down =
        step.gravity == glm::vec3(0) ? glm::vec3(0, -1, 0) : glm::normalize(step.gravity);
    nozzle_ = {center_,           0.6F * step.waveSpeed * down,
               use_.radius,       use_.item,
               nozzle_.travelled, nozzle_.layerIds};
    flow.emit(nozzle_, fluid, search, step.dt);
  } else if (use_.tool == Tool::kDrain) {
    flow.drain({center_, use_.radius}, search);
  } else if (use_.tool == Tool::kDye) {
    for (const std::uint32_t i : search.query(toPoint(center_), use_.radius))
      fluid.marks[i].dye = use_.item;
  }
}

void Hand::letGo(Fluid& fluid) {
  if (use_.tool == Tool::kWall) extendWall(fluid, use_.target);
  if (Solid* solid = carried(fluid)) solid->holdAt(std::nullopt);
}

// Blending velocities, unlike a force, can never make water faster than is wanted.
void Hand::steerWater(Fluid& fluid, std::span<const std::uint32_t> inside,
                      const StepParameters& step) const {
  constexpr float kGripPerSecond = 40;
  const float grip = 1 - std::exp(-kGripPerSecond * step.dt);
  // Pressure under the hand grows with acceleration x radius. Bounding that keeps a large one from
  // crushing the water against a wall, from where it would spring back.
  const float maxChange = 2.3F * step.waveSpeed * step.waveSpeed / use_.radius * step.dt;
  const float outwards = step.waveSpeed * (use_.tool == Tool::kPush   ? 1.5F
                                           : use_.tool == Tool::kGrab ? -0.3F
                                                                      : 0);
  const glm::vec3 lift = use_.tool == Tool::kGrab ? -step.gravity * step.dt : glm::vec3(0);

  parallelForEach(inside.size(), [&](std::size_t k) {
    const std::uint32_t i = inside[k];
    const glm::vec3 offset = (toVector(fluid.position[i]) - center_) / use_.radius;
    const float nearness = std::max(1 - glm::dot(offset, offset), 0.0F);
    const float weight = use_.tool == Tool::kStir ? nearness : std::min(3 * nearness, 1.0F);
    const glm::vec3 own = toVector(fluid.velocity[i]);
    const glm::vec3 wanted = noLongerThan(step.maxToolSpeed(), velocity_ + outwards * offset);
    fluid.velocity[i] =
        toPoint(own + weight * (lift + noLongerThan(maxChange, grip * (wanted - own))));
  });
}

void Hand::extendWall(Fluid& fluid, const glm::vec3& end) {
  const auto upToTheWalls = [&](const glm::vec3& place) {
    return glm::clamp(place, toVector(fluid.tank.min), toVector(fluid.tank.max));
  };
  const glm::vec3 from = upToTheWalls(std::exchange(anchor_, end));
  if (fluid.dimensions == 3 || from == upToTheWalls(end)) return;
  const float radius =
      std::min(0.12F * use_.radius, 0.03F * (fluid.tank.max[1] - fluid.tank.min[1]));
  fluid.solids.add({Shape::capsule(2, from, upToTheWalls(end), std::max(radius, fluid.spacing / 2)),
                    {.isFixed = true},
                    fluid.spacing});
}

}  // namespace sphlab
