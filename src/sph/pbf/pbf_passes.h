// The loops over all particles that make up a position-based step.
#pragma once

#include "sph/scratch.h"

namespace sphlab::pbf {

struct Iteration {
  float dt;          // s
  float relaxation;  // The share of its compression that a particle on its own would undo.
  float maxExcess = kMaxExcess;
};

// Writes each particle's position, eased out of any crowd, and its Lagrange multiplier to
// positionAndMultiplier. Fills `pairGradient` and `excess`, and leaves the largest density in the
// totals.
void computeMultipliers(State& state, Scratch& scratch, Iteration iteration);

// Moves particles apart by those multipliers and changes their velocities to match. Solids give way
// too.
void correctPositions(State& state, Scratch& scratch, const TimeStep& step);

}  // namespace sphlab::pbf
