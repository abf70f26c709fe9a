// Solves the grid's equations by projected successive over-relaxation, in red-black order.
#pragma once

#include <span>

#include "sph/grid/grid_fields.h"

namespace sphlab {

struct Solve {
  GridPressure pressure;
  // It ends when the error left is about this share of the largest pressure, plus this amount.
  float relativeError;
  float absoluteError;
};

// Improves `sweptPressure`. `depth` is about the longest way from a wet node to the surface, in
// cells; it decides how fast the sweeps converge, but not to what.
void relaxPressures(GridFields& grid, std::span<const Solve> solves, float depth);

}  // namespace sphlab
