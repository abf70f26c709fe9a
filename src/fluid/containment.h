#pragma once

#include "fluid/fluid.h"

namespace sphlab {

// Puts every particle that pressure has not kept out of the solids back on their surface. One that
// is squeezed between two things goes to the nearest free place, so none is ever lost.
void keepOutOfSolids(Fluid& fluid, const StepParameters& step);

// The nearest place that is clear of the tank's walls.
glm::vec3 withinTank(const Fluid& fluid, glm::vec3 place);

// Whether a particle fits there: in the tank, and clear of all solids.
bool isFreePlace(const Fluid& fluid, const glm::vec3& place);

}  // namespace sphlab
