#pragma once

#include "fluid/fluid.h"
#include "sim/scene.h"

namespace sphlab {

// From the scene's settings. The wave speed depends on its set-up and on how much water there now
// is, but never on how that moves.
Conditions conditionsOf(const Scene& scene, const Fluid& fluid);

}  // namespace sphlab
