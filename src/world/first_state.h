#pragma once

#include "sph/state.h"
#include "world/filling.h"

namespace sphlab {

// The scene at time 0. Throws InputError if its settings do not suit it.
State firstStateOf(const Scene& scene, const Filling& filling);

// Throws InputError if water of this spacing cannot run under the settings.
void requireRunnable(const State& state, const FluidSettings& settings);

}  // namespace sphlab
