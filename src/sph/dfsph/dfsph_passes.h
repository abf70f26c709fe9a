// The loops over all particles that make up a divergence-free step. Both of its solves look for
// multipliers, kept as the fourth value of the positions, that push particles apart just enough.
#pragma once

#include "sph/scratch.h"

namespace sphlab::dfsph {

// Fills the system and `pairGradient`, and makes the divergence solve's first iteration, into
// previousMultiplier. Writes the velocities, after gravity and eased out of any crowd, to
// nextVelocity. Sums up the divergence error.
void computeFactors(State& state, Scratch& scratch, const TimeStep& step);

struct PredictionPass {
  float dt;
  float correctionShare;      // Of the present compression, to be undone.
  float warmStart;            // The share of the last step's pressure to start from.
  bool countsSolids = false;  // Their motion too, which `relax` adds itself.
};
// Writes the density solve's source, and its first guess into previousMultiplier.
void predictCompression(State& state, Scratch& scratch, PredictionPass pass);

void setMultipliers(State& state, Scratch& scratch, std::span<const float> multipliers);

// A trial only writes trialMove. The others end a solve, and change the velocities.
enum class Push { kTrial, kDivergence, kDensity };
struct PushPass {
  const TimeStep& step;
  Push kind;
};
void pushApart(State& state, Scratch& scratch, PushPass pass);

struct RelaxationPass {
  float dt;
  float relaxation;
  float momentum;
};
// Improves the multipliers by the compression that is left after a trial, which it also sums up.
void relax(State& state, Scratch& scratch, RelaxationPass pass);

}  // namespace sphlab::dfsph
