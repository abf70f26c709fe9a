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
  float correctionShare;  // Of the present compression, to be undone.
};
// Writes the density solve's source, and clears gridMove. The source leaves the solids' motion to
// `relax`, so previousMultiplier gets it with that.
void predictCompression(State& state, Scratch& scratch, PredictionPass pass);

// Starts a solve from these values, times the scale.
struct StartPass {
  std::span<const float> values;
  float scale;
};
void setMultipliers(State& state, Scratch& scratch, StartPass pass);

enum class Goal { kDivergence, kDensity };
struct PushPass {
  const TimeStep& step;
  Goal goal;
  bool isTrial;  // It only writes trialMove. Or else it ends the solve, and changes the velocities.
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
