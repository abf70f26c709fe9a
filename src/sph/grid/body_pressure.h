// The pressure grid's hold on the solids that can move.
#pragma once

#include "sph/scratch.h"

namespace sphlab {

// Before the solve: lets the nodes around each solid know how far it yields to them.
void addCompliance(const State& state, GridFields& grid);

// After it: sets the solids' buoyancy by the hydrostatic pressure, and moves them by the
// corrective.
void pressOnSolids(State& state, GridFields& grid, const TimeStep& step, bool moves);

// Changes their velocities by that buoyancy.
void applyBuoyancy(std::span<Solid> solids, float dt);

}  // namespace sphlab
