// How much more water fits, in particles. A little air is always left, without which the water
// could not move.
#pragma once

#include "sph/particle_search.h"

namespace sphlab {

// Besides the exchange's arrivals.
double roomInTank(State& state);

// In the space that a particle could reach from a free place, which solids may close off. Infinite
// if there is room for `enough`; it looks no further than it must to find that.
double roomAround(const glm::vec3& start, double enough, const State& state,
                  ParticleSearch& search);

}  // namespace sphlab
