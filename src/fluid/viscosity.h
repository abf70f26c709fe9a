// Laminar viscosity after Monaghan 2005, with no slip at the boundary. It acts along the line
// between two particles, so it does not brake a rigid turn, and a thread of honey can fold.
#pragma once

#include "fluid/fluid.h"

namespace sphlab {

// Needs `pairGradient` filled. Thick fluids take several passes, so any viscosity is stable.
void applyViscosity(Fluid& fluid, const StepParameters& step);

// Keeps the passes of one step few enough that it can be waited for. s.
double longestViscousStep(const Fluid& fluid, const Conditions& conditions);

// Throws InputError if `seconds` would take so many passes that the water seems to hang.
void requireViscosityInReach(const Fluid& fluid, const Conditions& conditions, double seconds);

}  // namespace sphlab
