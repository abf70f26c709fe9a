// Laminar viscosity after Morris, Fox and Zhu 1997, with no slip at the walls.
#pragma once

#include "fluid/fluid.h"

namespace sphlab {

// Needs `pairGradient` filled. Thick fluids take several passes, so any viscosity is stable.
void applyViscosity(Fluid& fluid, const StepParameters& step);

}  // namespace sphlab
