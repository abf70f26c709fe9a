// Position-based fluids: Macklin and Müller 2013, with the many short steps of Macklin et al.,
// "Small Steps in Physics Simulation" (2019).
#pragma once

#include "fluid/fluid.h"

namespace sphlab {

class Pbf {
 public:
  static constexpr bool kPlansAhead = false;

  // It must not follow the flow: the step sets the water's stiffness, and changing that pumps
  // energy in.
  static double longestStep(const Fluid& fluid, const Conditions& conditions);

  // First half of a step: moves the particles as if they were alone.
  static void move(Fluid& fluid, const StepParameters& step);

  // Second half, once the neighbors at the new positions are set. Returns its iterations.
  static int solve(Fluid& fluid, const StepParameters& step);

  static std::size_t memoryBytes() { return 0; }
};

}  // namespace sphlab
