// Where a solid lies on the floor or on another, no particle fits, but real water would seep in.
#pragma once

#include <span>

#include "sph/grid/grid_fields.h"

namespace sphlab {

// Gives the patches of one solid the hydrostatic pressure of that water. `pressing` is the force of
// the particles on the solid, and `gravity` is times the liquid's density over water's. Returns the
// force per area with which that water answers it, which is at most `mostPerArea`.
float addSeepage(std::span<GridFields::Patch> patches, const glm::vec3& pressing,
                 const glm::vec3& gravity, float spacing, float mostPerArea);

}  // namespace sphlab
