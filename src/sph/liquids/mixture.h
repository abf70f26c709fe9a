// Several liquids, after Solenthaler and Pajarola 2008: the solvers keep the count of particles in
// a volume constant, not their mass, and a pressure moves each particle by its own inverse mass.
#pragma once

#include <cstdint>
#include <span>

#include "core/point.h"
#include "core/time_step.h"

namespace sphlab {

struct State;
struct Scratch;

// What the passes need to know of the liquids. Masses are over that of a particle of water.
struct Mixture {
  enum Trait : std::uint8_t { kInverseMass, kDynamicViscosity };  // The second is ν times the mass.

  bool isMixed = false;
  float soleInverseMass = 1;  // If it is not. The arrays are then not used.
  std::span<Point> traits;
  std::span<float> inverseMass;
  std::span<float> neighborsInverseMass;  // Their mean, as they count in the particle's stiffness.
};

// Fills the scratch's mixture, and keeps unlike liquids apart. Needs the neighbors found.
void mixLiquids(State& state, Scratch& scratch, const TimeStep& step);

}  // namespace sphlab
