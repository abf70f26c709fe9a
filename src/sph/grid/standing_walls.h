// Straight lines of sight would close a narrow pipe, a bend or a mouth to the pressure grid, which
// would then pump water uphill. Walls that stand still are worth a closer look, since it is taken
// only once.
#pragma once

#include "sph/grid/cell_samples.h"

namespace sphlab {

// A wall can take a node from the water around it up to this far away, in spacings.
inline constexpr float kWallsTouch = 0.8F;

// Walls up to this far from a cell have a say in it, m.
float wallReachOf(const Lattice& lattice);

// The corners that such walls hide from each sample of a cell.
SampleCorners hiddenByWalls(const Lattice& lattice, const glm::ivec3& cell, CuttingParts walls);

}  // namespace sphlab
