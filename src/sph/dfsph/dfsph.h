#pragma once

#include "sph/particle_search.h"

namespace sphlab::dfsph {

// Returns the iterations of both pressure solves.
int step(State& state, Scratch& scratch, ParticleSearch& search);

}  // namespace sphlab::dfsph
