// A coarse grid carries the smooth part of the pressure, and leaves to the particles only what is
// smaller than a cell. Passed from particle to particle, the water's weight would need many short
// steps, and would jam the particles together like sand. After the hybrid SPH of Raveendran, Wojtan
// and Turk 2011, and the density projection of Kugelstadt et al. 2019.
#pragma once

#include "sph/scratch.h"

namespace sphlab {

// Before a step: lays the lattice over the tank or, in a mostly empty one, around the water.
void fitPressureGrid(State& state);

// False while the particles are so far apart that the nodes would not be worth their memory.
inline bool hasPressureGrid(const State& state) {
  return state.grid.lattice.size > 0;
}

// Where the moves go that undo the smooth part of the compression.
struct Correction {
  std::span<Point> target;  // Each particle's move is added to this.
  float gain;               // The share of the compression to undo.
  float relativeError;      // That the solve may leave, of the largest pressure.
  Slack slack;
  bool movesSolids;     // Or else only their velocities change.
  float liftScale = 0;  // The move also gets the change of the lift, times this. s².
};

// Sets the particles' lift and the solids' buoyancy, for the next step, and makes the correction.
// `excess` is each particle's density / rest density - 1. The scratch's totals must hold the
// largest density.
void applyPressureGrid(State& state, Scratch& scratch, const TimeStep& step,
                       std::span<const float> excess, const std::optional<Correction>& correction);

// The part of the pressure that carries the water's weight, over the rest density. m²/s².
float hydrostaticPressureAt(const State& state, const glm::vec3& point);

}  // namespace sphlab
