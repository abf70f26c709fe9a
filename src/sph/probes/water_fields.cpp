#include "sph/probes/water_fields.h"

#include <algorithm>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "core/vector.h"
#include "sph/grid/felt_pressure.h"
#include "sph/grid/pressure_grid.h"

namespace sphlab {
namespace {

// Over the rest density. The second term is dfsph's divergence solve, which takes much of a blow.
float ownPressure(const Particles& particles, std::size_t particle, float dt) {
  return particles.pressure[particle] + (dt > 0 ? particles.lift[particle][3] / (dt * dt) : 0);
}

}  // namespace

float WaterFields::pressure(std::size_t particle) const {
  float sum = ownPressure(state_.particles, particle, dt_);
  if (state_.grid.chunks.empty()) return kRestDensity * sum;
  if (dt_ == 0) {
    sum += hydrostaticPressureAt(state_, toVector(state_.particles.position[particle]));
  } else {
    const glm::vec2 felt = feltPressureOn(state_, grid_, particle).value;
    sum += actingShareOf(felt[kHydrostatic], grid_.cellHead) + felt[kCorrective] / (dt_ * dt_);
  }
  return kRestDensity * sum;
}

// The grid's share is smooth already.
float WaterFields::smoothPressure(std::size_t particle) const {
  const float own = ownPressure(state_.particles, particle, dt_);
  float surplus = 0;
  float count = 1;
  neighbors_.forEachOf(particle, [&](std::size_t other) {
    surplus += ownPressure(state_.particles, other, dt_) - own;
    ++count;
  });
  return std::max(pressure(particle) + kRestDensity * surplus / count, 0.0F);
}

// From the velocity gradient that fits the neighbors best. Unlike the SPH sum, that is also right
// at the surface and the walls.
glm::vec3 WaterFields::vorticity(std::size_t particle) const {
  const Particles& particles = state_.particles;
  const glm::vec3 position = toVector(particles.position[particle]);
  const glm::vec3 velocity = toVector(particles.velocity[particle]);
  // It starts above 0 for the directions in which there is no neighbor.
  glm::mat3 spread(0.05F * state_.spacing * state_.spacing);
  glm::mat3 change(0);
  neighbors_.forEachOf(particle, [&](std::size_t other) {
    const glm::vec3 offset = toVector(particles.position[other]) - position;
    spread += glm::outerProduct(offset, offset);
    change += glm::outerProduct(toVector(particles.velocity[other]) - velocity, offset);
  });
  // In spacings, or the determinant of tiny water would underflow. Column k is along axis k.
  const float perArea = 1 / (state_.spacing * state_.spacing);
  const glm::mat3 slope = (change * perArea) * glm::inverse(spread * perArea);
  return {slope[1].z - slope[2].y, slope[2].x - slope[0].z, slope[0].y - slope[1].x};
}

}  // namespace sphlab
