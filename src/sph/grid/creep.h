// Particles have a little strength, which water has not. It is enough to hold a body whose weight
// in water is less than a layer of them: a thin plate, or a ball of their own size.
#pragma once

#include <span>

#include "sph/grid/grid_fields.h"

namespace sphlab {

// What makes up for it, for a body that is all under water and must rise or sink. `patches` are the
// body's own, and the viscosity is in m²/s.
Creep creepOf(std::span<const Solid> solids, std::span<const GridFields::Patch> patches,
              const glm::vec3& gravity, float viscosity);

// Between steps. It acts only on a body that is nearly at rest, so it changes no other motion.
void applyCreep(std::span<Solid> solids, float dt);

}  // namespace sphlab
