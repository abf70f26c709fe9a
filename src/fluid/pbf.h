// Position-based fluids: Macklin and Müller 2013, with the many short steps of Macklin et al.,
// "Small Steps in Physics Simulation" (2019).
#pragma once

#include "fluid/fluid.h"

namespace sphlab::pbf {

struct Pace {
  int steps = 1;  // A frame.
  StepParameters step;
  double waveSpeed = 0;  // m/s, that the pace was chosen for.
};

// Cuts a frame into steps short enough for water whose longest waves run at `waveSpeed`. The pace
// must not follow the flow: the step sets the water's stiffness, and changing that pumps energy in.
Pace paceFor(double frameSeconds, double spacing, double waveSpeed, double gravity,
             double viscosity);

// First half of a step: moves the particles as if they were alone.
void predict(Fluid& fluid, const StepParameters& step);

// Second half, once the neighbors at the predicted positions are set.
void correct(Fluid& fluid, const StepParameters& step);

}  // namespace sphlab::pbf
