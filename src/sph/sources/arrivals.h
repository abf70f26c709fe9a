#pragma once

#include <vector>

#include "sph/particles/particles.h"

namespace sphlab {

// In spacings: how far from an arrival a particle counts as a bystander.
inline constexpr float kBystanderReach = 3;

struct State;

// Returns the exchange's arrivals, each moved into the nearest gap if it was too near another
// particle. Those for which there is no room join the refused instead. The bystanders must be
// sorted, and each listed once.
std::vector<NewParticle> findRoomForArrivals(State& state);

}  // namespace sphlab
