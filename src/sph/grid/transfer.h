// Between the particles and the nodes of the pressure grid.
#pragma once

#include "sph/grid/pressure_grid.h"

namespace sphlab {

// Adds each particle, and its `excess`, to the corners of its cell in the thread's tally.
void spreadParticles(State& state, Scratch& scratch, std::span<const float> excess);

// Sets each particle's lift from the hydrostatic pressure, and makes the correction, if any.
void gatherPushes(State& state, Scratch& scratch, const std::optional<Correction>& correction);

}  // namespace sphlab
