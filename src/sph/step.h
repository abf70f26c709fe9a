// A step of the water, under either solver. Each solver's own `step` is in its folder.
#pragma once

#include <array>
#include <string_view>

#include "sph/dfsph/dfsph.h"
#include "sph/pbf/pbf.h"

namespace sphlab {

struct Solver {
  std::string_view name;
  std::string_view help;
  int (*step)(State&, Scratch&, ParticleSearch&);  // Returns its pressure iterations.
  bool startsFromLastPressure;  // Or else it adds the particles' pressure up from 0 in each step.
};

inline constexpr std::array kSolvers{
    Solver{"pbf", "Position-based fluids: steps of a fixed length and cost.", pbf::step, false},
    Solver{"dfsph",
           "Divergence-free SPH: it iterates until the water is compressed by less than a "
           "tolerance.",
           dfsph::step, true}};

// Lets particles come and go, then runs the chosen solver's step. Returns its iterations.
int stepWater(State& state, Scratch& scratch, ParticleSearch& search);

// Between frames.
void changeSettings(State& state, const FluidSettings& settings);

// For solvers: cuts the rest of the frame into equal steps of at most `longest` seconds, and
// returns the first.
TimeStep nextTimeStep(const State& state, double longest);

}  // namespace sphlab
