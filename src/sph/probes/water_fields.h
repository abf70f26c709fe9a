#pragma once

#include <glm/vec2.hpp>

#include "sph/scratch.h"

namespace sphlab {

// What the last step found at each particle, gathered only when someone asks. A view, which lasts
// until the next step.
class WaterFields {
 public:
  // `scratch` is as the step of `dt` seconds that led to `state` left it. With a `dt` of 0 there
  // was no such step, as after a restore, and the grid gives only the water's weight.
  WaterFields(const State& state, const Scratch& scratch, float dt)
      : state_(state), grid_(scratch.grid), neighbors_(scratch.neighbors), dt_(dt) {}

  const State& state() const { return state_; }

  // Above that of the air, in Pa. It jumps from one particle to the next, so take a mean.
  float pressure(std::size_t particle) const;
  float smoothPressure(std::size_t particle) const;

  // The curl of the velocity, which is twice the rate of turning. 1/s.
  glm::vec3 vorticity(std::size_t particle) const;

 private:
  const State& state_;
  const GridFields& grid_;
  const NeighborPacks& neighbors_;
  float dt_;
};

}  // namespace sphlab
