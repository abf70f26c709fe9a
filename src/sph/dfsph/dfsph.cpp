// Divergence-free SPH: Bender and Koschier, "Divergence-Free SPH for Incompressible and Viscous
// Fluids" (2017), whose algorithms and equations the comments number.
#include "sph/dfsph/dfsph.h"

#include <algorithm>
#include <cmath>

#include "solids/solid_motion.h"
#include "sph/dfsph/dfsph_passes.h"
#include "sph/forces/surface_tension.h"
#include "sph/forces/viscosity.h"
#include "sph/motion.h"
#include "sph/step.h"
#include "sph/tools/tools.h"

namespace sphlab::dfsph {
namespace {

// The CFL condition.
TimeStep stepFor(const State& state, float topSpeed) {
  const float speed = std::max({topSpeed, topSpeedOf(state.solids), state.conditions.waveSpeed});
  return nextTimeStep(state, 0.4 * state.spacing / speed);
}

TimeStep withoutGravity(TimeStep step) {
  step.gravity = glm::vec3(0);
  return step;
}

void prepareSystem(State& state, Scratch& scratch, const TimeStep& step) {
  PressureSystem& system = scratch.system;
  for (int axis = 0; axis < state.dimensions; ++axis)
    resizeForOverwrite(system.negativeGradient[axis], state.particles.filler());
  for (Array<float>* array :
       {&system.excess, &system.inverseStiffness, &system.source, &system.previousMultiplier})
    resizeForOverwrite(*array, state.particles.filler());
  state.particles.fit(system.trialMove);
  state.particles.fit(scratch.nextVelocity);
  computeFactors(state, scratch, step);
  state.particles.velocity.swap(scratch.nextVelocity);
}

void push(State& state, Scratch& scratch, const TimeStep& step, Push kind) {
  using Reaction = SolidContacts::Reaction;
  pushApart(state, scratch, {step, kind});
  scratch.contacts.applyReactions(step.dt,
                                  kind == Push::kTrial ? Reaction::kTrial : Reaction::kKick);
}

struct Convergence {
  int iterations;
  double error;
};

// Jacobi iteration sped up by Chebyshev polynomials of the fourth kind (Lottes 2022). It needs
// about the square root of the plain one's iterations, and can stop after any number of them.
Convergence iterate(State& state, Scratch& scratch, const TimeStep& step, int least,
                    double tolerance) {
  constexpr int kMostIterations = 100;
  constexpr float kLargestEigenvalue = 3.2F;  // Lattices have 2 to 2.5, and disorder adds to that.
  for (int iteration = 1;; ++iteration) {
    push(state, scratch, step, Push::kTrial);
    const auto k = static_cast<float>(iteration);
    relax(state, scratch,
          {step.dt, (8 * k - 4) / (2 * k + 1) / kLargestEigenvalue, (2 * k - 3) / (2 * k + 1)});
    const double error = state.particles.meanOf(scratch.totals.sum());
    if ((iteration >= least && error <= tolerance) || iteration == kMostIterations)
      return {iteration, error};
  }
}

// prepareSystem has made the first iteration, which is usually enough.
int correctDivergence(State& state, Scratch& scratch, const TimeStep& step) {
  const auto tolerance = static_cast<float>(state.settings.divergenceError / 100);
  const bool needsMore = state.particles.meanOf(scratch.totals.sum()) > tolerance;
  setMultipliers(state, scratch, scratch.system.previousMultiplier);
  const int more = needsMore ? iterate(state, scratch, step, 1, tolerance).iterations : 0;
  push(state, scratch, step, Push::kDivergence);
  return 1 + more;
}

int correctDensity(State& state, Scratch& scratch, const TimeStep& step) {
  // The iteration overshoots some modes by up to a quarter, so undoing all the compression would
  // make them ring.
  constexpr float kFullCorrection = 0.8F;
  // The last step's pressure lags behind the water. From about a half, it makes a pool bounce.
  constexpr float kWarmStart = 0.4F;
  WarmStart& last = state.dfsph;
  last.correctionShare = std::min(1.08F * last.correctionShare, kFullCorrection);
  const double tolerance = kFullCorrection * static_cast<float>(state.settings.densityError / 100);
  predictCompression(state, scratch, {step.dt, last.correctionShare, kWarmStart});
  setMultipliers(state, scratch, scratch.system.previousMultiplier);
  const auto [iterations, error] =
      iterate(state, scratch, step, static_cast<int>(std::lround(last.leastIterations)), tolerance);
  push(state, scratch, step, Push::kDensity);

  // The iteration count sets the stiffness, and a changing stiffness adds energy, so it changes
  // slowly.
  last.leastIterations +=
      0.2F * std::max(static_cast<float>(iterations) - last.leastIterations, 0.0F);
  if (error < 0.7 * tolerance) last.leastIterations = std::max(2.0F, 0.96F * last.leastIterations);
  return iterations;
}

}  // namespace

// The loop of Algorithm 1, entered where it updates the positions.
int step(State& state, Scratch& scratch, ParticleSearch& search) {
  // Move by the velocities that the last step found, which already hold its gravity.
  const TimeStep step = state.dfsph.nextStep ? *state.dfsph.nextStep : stepFor(state, 0);
  moveTool(state, step);
  moveSolids(state.solids, state.tank, step);
  const float topSpeed = moveParticles(state, scratch, withoutGravity(step));
  state.time.advance(step);

  search.findNeighbors(state, scratch);
  emitAndDrain(state, search, step.dt);
  applyTool(state, search, step);

  // Find the velocities for the next step.
  const TimeStep& next = state.dfsph.nextStep.emplace(stepFor(state, topSpeed));
  applySurfaceTension(state, scratch, search, next);
  prepareSystem(state, scratch, next);  // Densities, and the factors α of (11).
  const int iterations = correctDivergence(state, scratch, next);  // Algorithm 2, on the rate (9).
  accelerateSolids(state.solids, state.tank, next);
  applyViscosity(state, scratch, next);
  return iterations + correctDensity(state, scratch, next);  // Algorithm 3.
}

}  // namespace sphlab::dfsph
