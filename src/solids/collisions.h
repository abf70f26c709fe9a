#pragma once

#include <span>

#include "solids/solid.h"

namespace sphlab {

// Changes the velocities of bodies so that the next `dt` seconds take them no further into the
// tank's walls or other solids. They do not bounce, and they have friction.
void resolveCollisions(std::span<Solid> solids, const Box& tank, const TimeStep& step);

}  // namespace sphlab
