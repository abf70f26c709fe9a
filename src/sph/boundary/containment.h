#pragma once

#include "sph/scratch.h"

namespace sphlab {

// Puts every particle that pressure has not kept out of the solids back on their surface. One that
// is squeezed between two things goes to the nearest free place, so none is ever lost.
void keepOutOfSolids(State& state, Scratch& scratch, float dt);

// The nearest place that is clear of the tank's walls.
glm::vec3 withinTank(const State& state, glm::vec3 place);

// Whether a particle fits there: in the tank, and clear of all solids.
bool isFreePlace(const State& state, const glm::vec3& place);

}  // namespace sphlab
