// Laminar viscosity after Monaghan 2005, with no slip at the boundary. It acts along the line
// between two particles, so it does not brake a rigid turn, and a thread of honey can fold.
#pragma once

#include "sph/scratch.h"

namespace sphlab {

// Needs `pairGradient` filled. Thick fluids take several passes, so any viscosity is stable.
void applyViscosity(State& state, Scratch& scratch, const TimeStep& step);

// Whether viscosity changes the velocities so much within the step that it must come before the
// move.
bool isThick(const State& state, const TimeStep& step);

// For particles and solids that have moved already: also moves them as the new velocities would
// have.
void applyViscosityToMove(State& state, Scratch& scratch, const TimeStep& step);

// Keeps the passes of one step few enough that it can be waited for. s.
double longestViscousStep(const State& state);

// m²/s. With more, a frame would take so many passes that the water seems to hang.
double maxViscosity(const State& state);

}  // namespace sphlab
