#pragma once

#include "fluid/measurements.h"

namespace sphlab {

// Water that is both fast and torn open turns white, and clears again over a second or two. Sets
// the marks' foam and fullness, which are only for the eye. Call it once a frame.
void updateFoam(Fluid& fluid, const Measurements& measurements, const Conditions& conditions);

}  // namespace sphlab
