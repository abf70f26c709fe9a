// The loops over the active nodes of the pressure grid, in the order of a solve.
#pragma once

#include "core/time_step.h"
#include "sph/grid/grid_fields.h"

namespace sphlab {

// Adds up the tallies, then finds the nodes' depths and the wet chunks.
void findWater(GridFields& grid, const Conditions& conditions);

// For both pressures. `gain` is the share of the excess that the corrective one is to undo.
void writeEquations(GridFields& grid, const glm::vec3& gravity, float gain, Slack slack, float dt);

// From `sweptPressure` into `pressure`.
void collectPressures(GridFields& grid);

// From `pressure` into `felt` and `bend`.
void findFeltPressures(GridFields& grid);

}  // namespace sphlab
