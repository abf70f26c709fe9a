// All the solids of a tank, over one step.
#pragma once

#include <span>

#include "solids/solid.h"

namespace sphlab {

// Changes their velocities by gravity, paddles' swings, the tool and collisions. The water may push
// them further before they move. If it lifts a body, the floor then bears that much less.
void accelerateSolids(std::span<Solid> solids, const Box& tank, const TimeStep& step);

// Moves them by those velocities, as far as collisions allow.
void moveSolids(std::span<Solid> solids, const Box& tank, const TimeStep& step);

// Of any point of any of them. m/s.
float topSpeedOf(std::span<const Solid> solids);

}  // namespace sphlab
