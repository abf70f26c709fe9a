#include "fluid/brush.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "fluid/vector.h"

namespace sphlab {
namespace {

glm::vec3 noLongerThan(float limit, const glm::vec3& vector) {
  return vector * (limit / std::max(glm::length(vector), limit));
}

}  // namespace

void Brush::stir(Fluid& fluid, NeighborSearch& search, const StepParameters& step) {
  // The mouse reports in jumps. Trailing it a little turns those into a smooth velocity.
  constexpr float kLagSeconds = 0.04F;
  // Water thrown back by a wall is faster than the brush, and must stay under the speed limit.
  const glm::vec3 velocity = noLongerThan(0.6F * step.maxSpeed, (target_ - center_) / kLagSeconds);
  center_ += velocity * step.dt;

  // Blending velocities, unlike a force, can never make water faster than the brush.
  constexpr float kGripPerSecond = 40;
  const float grip = 1 - std::exp(-kGripPerSecond * step.dt);
  // Pressure under the brush grows with acceleration x radius. Bounding that keeps a large brush
  // from crushing the water against a wall, from where it would spring back.
  const float maxChange = 0.25F * step.maxSpeed * step.maxSpeed / radius_ * step.dt;

  const auto inside = search.query(toPoint(center_), radius_);
  parallelForEach(inside.size(), [&](std::size_t k) {
    const std::uint32_t i = inside[k];
    const glm::vec3 offset = (toVector(fluid.position[i]) - center_) / radius_;
    const float weight = std::max(1 - glm::dot(offset, offset), 0.0F);
    const glm::vec3 own = toVector(fluid.velocity[i]);
    fluid.velocity[i] = toPoint(own + weight * noLongerThan(maxChange, grip * (velocity - own)));
  });
}

}  // namespace sphlab
