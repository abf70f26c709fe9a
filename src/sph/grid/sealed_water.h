// Water that fills a closed vessel cannot expand. Asked to, the corrective pressure would grow
// without bound, and burst into the first void or crush the water against a body.
#pragma once

#include "sph/grid/grid_fields.h"

namespace sphlab {

// After writeEquations: the expansion that the surface cannot take is sent into the voids instead.
void confineSealedWater(GridFields& grid, float dt);

}  // namespace sphlab
