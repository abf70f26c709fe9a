#pragma once

#include <glm/vec2.hpp>
#include <span>

#include "sph/state.h"

namespace sphlab {

// What the last step found at each particle, gathered only when someone asks. A view, which lasts
// until the next step.
class WaterFields {
 public:
  // `grid` is as the step of `dt` seconds that led to `state` left it. With a `dt` of 0 there was
  // no such step, as after a restore, and the grid gives only the water's weight.
  WaterFields(const State& state, const GridFields& grid, float dt)
      : state_(state), grid_(grid), dt_(dt) {}

  const State& state() const { return state_; }

  // The hydrostatic part and the rest, over the rest density, in m²/s². The rest jumps from one
  // particle to the next, so take a mean before `totalPressure`.
  glm::vec2 pressureParts(std::size_t particle) const;
  // Both above that of the air, in Pa.
  float totalPressure(glm::vec2 parts) const;
  float smoothPressure(std::size_t particle, std::span<const std::uint32_t> neighbors) const;

  // The curl of the velocity, which is twice the rate of turning. 1/s.
  glm::vec3 vorticity(std::size_t particle, std::span<const std::uint32_t> neighbors) const;

 private:
  const State& state_;
  const GridFields& grid_;
  float dt_;
};

}  // namespace sphlab
