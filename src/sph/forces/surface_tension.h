// Surface tension from an attraction between pairs, which conserves momentum and energy, after
// Tartakovsky and Panchenko 2016.
#pragma once

#include "sph/particle_search.h"

namespace sphlab {

// Right after the neighbors are found: fills the scratch's cohesion. The attraction must reach
// beyond the solver's radius, since a shorter one locks the particles into a solid. Lists of that
// many neighbors would take more memory than all else, so the sums are made as they are found.
void findSurfaceTension(const State& state, Scratch& scratch, ParticleSearch& search);

// Adds each acceleration, times `scale`, to `target`.
void applySurfaceTension(const Scratch& scratch, std::span<Point> target, float scale);

}  // namespace sphlab
