// The loops over all particles that make up a position-based step.
#pragma once

#include "fluid/fluid.h"

namespace sphlab::pbf {

struct Iteration {
  float dt;          // s
  float relaxation;  // The share of its compression that a particle on its own would undo.
  float maxExcess = kMaxExcess;
};

// Writes each particle's position, eased out of any crowd, and its Lagrange multiplier to `spare`.
// Fills `pairGradient`.
void computeMultipliers(Fluid& fluid, Iteration iteration);

// Moves particles apart by those multipliers and changes their velocities to match.
void relieveCompression(Fluid& fluid, const StepParameters& step);

}  // namespace sphlab::pbf
