// The tools that work on the particles under the state's tool.
#pragma once

#include "sph/particle_search.h"

namespace sphlab {

void stirWater(State& state, ParticleSearch& search, const TimeStep& step);
void grabWater(State& state, ParticleSearch& search, const TimeStep& step);
void pushWater(State& state, ParticleSearch& search, const TimeStep& step);
void pourWater(State& state, ParticleSearch& search, const TimeStep& step);
void drainWater(State& state, ParticleSearch& search, const TimeStep& step);
void dyeWater(State& state, ParticleSearch& search, const TimeStep& step);

}  // namespace sphlab
