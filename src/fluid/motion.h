#pragma once

#include "fluid/fluid.h"

namespace sphlab {

// Applies the step's gravity and speed limit, then moves the particles as far as the tank allows.
// Returns their top speed.
float fallAndMove(Fluid& fluid, const StepParameters& step);

}  // namespace sphlab
