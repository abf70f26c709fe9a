// Divergence-free SPH: Bender and Koschier, "Divergence-Free SPH for Incompressible and Viscous
// Fluids" (2017), whose algorithms and equations the comments number.
#include "sph/dfsph/dfsph.h"

#include <algorithm>
#include <cmath>

#include "solids/solid_motion.h"
#include "sph/dfsph/dfsph_passes.h"
#include "sph/forces/surface_tension.h"
#include "sph/forces/viscosity.h"
#include "sph/grid/body_pressure.h"
#include "sph/grid/creep.h"
#include "sph/grid/pressure_grid.h"
#include "sph/liquids/blend.h"
#include "sph/motion.h"
#include "sph/step.h"
#include "sph/tools/tools.h"

namespace sphlab::dfsph {
namespace {

// The particles alone carry a body that presses on enclosed water. This is the speed of a wave on
// water as deep as the heaviest one weighs.
float loadSpeedOf(const State& state) {
  const float liquid = blendOf(state).lightest * kRestDensity;
  float head = 0;
  for (const Solid& solid : state.solids) {
    if (solid.isBody())
      head = std::max<float>(head, (solid.density / liquid - 1) * solid.thickness());
  }
  return std::sqrt(glm::length(state.conditions.gravity) * head);
}

// The CFL condition.
TimeStep stepFor(const State& state) {
  const float speed = std::max({state.dfsph.topSpeed, topSpeedOf(state.solids), loadSpeedOf(state),
                                state.conditions.waveSpeed});
  return nextTimeStep(state, 0.75 * state.spacing / speed);
}

TimeStep withoutGravity(TimeStep step) {
  step.gravity = glm::vec3(0);
  return step;
}

void findNeighborsForSystem(const State& state, Scratch& scratch, ParticleSearch& search) {
  auto& [gradient, inverseStiffness, source, previousMultiplier, gridMove] = scratch.system;
  const std::size_t size = state.particles.filler();
  search.findNeighbors(state, scratch, Loan(gradient[0], size), Loan(gradient[1], size),
                       Loan(gradient[2], state.dimensions == 3 ? size : 0),
                       Loan(inverseStiffness, size), Loan(source, size),
                       Loan(previousMultiplier, size), Loan(gridMove, size));
}

void prepareSystem(State& state, Scratch& scratch, const TimeStep& step) {
  state.particles.fit(scratch.nextVelocity());
  computeFactors(state, scratch, step);
  state.particles.velocity.swap(scratch.nextVelocity());
  state.particles.fit(scratch.trialMove());
}

void push(State& state, Scratch& scratch, const PushPass& pass) {
  using Reaction = SolidContacts::Reaction;
  pushApart(state, scratch, pass);
  scratch.contacts.applyReactions(pass.step.dt, pass.isTrial ? Reaction::kTrial : Reaction::kKick);
}

struct Convergence {
  int iterations;
  double error;
};

// Jacobi iteration sped up by Chebyshev polynomials of the fourth kind (Lottes 2022). It needs
// about the square root of the plain one's iterations, and can stop after any number of them.
Convergence iterate(State& state, Scratch& scratch, const TimeStep& step, Goal goal, int least,
                    double tolerance) {
  constexpr int kMostIterations = 100;
  constexpr float kLargestEigenvalue = 3.2F;  // Lattices have 2 to 2.5, and disorder adds to that.
  for (int iteration = 1;; ++iteration) {
    push(state, scratch, {.step = step, .goal = goal, .isTrial = true});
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
  setMultipliers(state, scratch, {scratch.system.previousMultiplier, 1});
  const int more =
      needsMore ? iterate(state, scratch, step, Goal::kDivergence, 1, tolerance).iterations : 0;
  push(state, scratch, {.step = step, .goal = Goal::kDivergence, .isTrial = false});
  return 1 + more;
}

// The grid undoes the smooth part of the compression that the step would bring. It can also draw
// water together, which the particles cannot. A drop holds together by itself, and weightless
// water has too little pressure to repay the grid.
void findGridMove(State& state, Scratch& scratch, const TimeStep& step) {
  if (step.surfaceTension > 0 || step.gravity == glm::vec3(0))
    return applyPressureGrid(state, scratch, step, scratch.excess, std::nullopt);
  // A lift that is a step late would feed the waves.
  applyBuoyancy(state.solids, -step.dt);
  applyPressureGrid(state, scratch, step, scratch.system.previousMultiplier,
                    Correction{.target = scratch.system.gridMove,
                               .gain = 0.5F,
                               .relativeError = 0.05F,
                               .slack = {.atSurface = 0, .atObstacles = 0.01F},
                               .movesSolids = false,
                               .liftScale = step.dt * step.dt});
  applyBuoyancy(state.solids, step.dt);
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
  predictCompression(state, scratch, {step.dt, last.correctionShare});
  findGridMove(state, scratch, step);
  setMultipliers(state, scratch, {state.particles.pressure, kWarmStart * step.dt * step.dt});
  const auto [iterations, error] =
      iterate(state, scratch, step, Goal::kDensity,
              static_cast<int>(std::lround(last.leastIterations)), tolerance);
  push(state, scratch, {.step = step, .goal = Goal::kDensity, .isTrial = false});

  // The iteration count sets the stiffness, and a changing stiffness adds energy, so it changes
  // slowly.
  last.leastIterations +=
      0.2F * std::max(static_cast<float>(iterations) - last.leastIterations, 0.0F);
  if (error < 0.7 * tolerance) last.leastIterations = std::max(2.0F, 0.96F * last.leastIterations);
  return iterations;
}

}  // namespace

// The loop of Algorithm 1, entered where it updates the neighborhoods.
int step(State& state, Scratch& scratch, ParticleSearch& search) {
  const TimeStep now = stepFor(state);
  moveTool(state, now);
  findNeighborsForSystem(state, scratch, search);
  findSurfaceTension(state, scratch, search);
  mixLiquids(state, scratch, now);
  scratch.contacts.find(state, state.cloud().points, 0);
  emitAndDrain(state, search, now.dt);
  applyTool(state, search, now);

  applySurfaceTension(scratch, state.particles.velocity, now.dt);
  prepareSystem(state, scratch, now);  // Densities, and the factors α of (11). Adds gravity.
  int iterations = correctDivergence(state, scratch, now);  // Algorithm 2, on the rate (9).
  applyCreep(state.solids, now.dt);
  applyBuoyancy(state.solids, now.dt);
  accelerateSolids(state.solids, state.tank, now);
  applyViscosity(state, scratch, now);
  iterations += correctDensity(state, scratch, now);  // Algorithm 3.

  moveSolids(state.solids, state.tank, now);
  state.dfsph.topSpeed = moveParticles(state, scratch, withoutGravity(now));
  state.time.advance(now);
  return iterations;
}

}  // namespace sphlab::dfsph
