#pragma once

#include "sph/particle_search.h"

namespace sphlab::pbf {

// Returns its pressure iterations.
int step(State& state, Scratch& scratch, ParticleSearch& search);

}  // namespace sphlab::pbf
