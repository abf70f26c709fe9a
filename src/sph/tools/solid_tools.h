// The tools that work on the solids, by the state's tool.
#pragma once

#include "sph/state.h"

namespace sphlab {

// A wall is a chain of capsules. Past kMaxSolids it stops growing.
void continueWall(State& state);
void finishWall(State& state);

// All that the tool has touched since its last target.
void eraseSolids(State& state);

Solid* carriedSolid(State& state);  // Null if there is none.
void carrySolid(State& state);
// Where it is put down, it also starts after a reset.
void putSolidDown(State& state);

}  // namespace sphlab
