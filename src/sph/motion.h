#pragma once

#include "sph/scratch.h"

namespace sphlab {

// Applies the step's gravity and speed limit, and moves the particles as far as the tank and the
// solids allow. Finds the contacts. Returns the particles' top speed.
float moveParticles(State& state, Scratch& scratch, const TimeStep& step);

}  // namespace sphlab
