// Surface tension from an attraction between pairs, which conserves momentum and energy, after
// Tartakovsky and Panchenko 2016.
#pragma once

#include "sph/particle_search.h"

namespace sphlab {

// The attraction must reach beyond the solver's radius: a shorter one locks the particles into a
// solid. So it searches again, with a larger radius. Adds each acceleration, times `scale`, to
// `target`.
void applySurfaceTension(State& state, Scratch& scratch, ParticleSearch& search,
                         Array<Point>& target, float scale);

// The parameters of its pass.
struct Attraction {
  Array<Point>* target;
  float strength;
};

}  // namespace sphlab
