// Position-based fluids: Macklin and Müller 2013, whose Algorithm 1 and equations the comments
// number. The particles correct what is smaller than a few spacings, and a grid corrects the rest.
#include "sph/pbf/pbf.h"

#include "solids/solid_motion.h"
#include "sph/boundary/containment.h"
#include "sph/forces/surface_tension.h"
#include "sph/forces/viscosity.h"
#include "sph/grid/body_pressure.h"
#include "sph/grid/creep.h"
#include "sph/grid/pressure_grid.h"
#include "sph/liquids/blend.h"
#include "sph/motion.h"
#include "sph/pbf/pbf_passes.h"
#include "sph/step.h"
#include "sph/tools/tools.h"

namespace sphlab::pbf {
namespace {

// The longest step in which the particles alone keep water stiff against waves of this speed. Their
// compression grows with (speed x dt / spacing)², and is about 0.4% here.
double stepWithoutGrid(const State& state, double speed) {
  return 0.23 * state.spacing / speed;
}

// The step is constant: it sets the stiffness, and a changing stiffness adds energy.
double autoStep(const State& state) {
  const Conditions& conditions = state.conditions;
  // A light liquid is soft, and must bear a heavy one.
  const double contrast = blendOf(state).contrast();
  if (!hasPressureGrid(state))
    return stepWithoutGrid(state, conditions.waveSpeed * std::sqrt(contrast));
  // The particles still carry the weight of a layer thinner than a cell, and all surface tension.
  const double layer =
      (state.dimensions == 2 ? 2.3 : 1.05) * state.spacing * std::pow(contrast, 0.7);
  const double ripple =
      std::max<double>(std::sqrt(glm::length(conditions.gravity) * layer), capillarySpeedOf(state));
  constexpr double kMostSpacings = 2.4;  // That a wave may travel.
  return std::min(stepWithoutGrid(state, ripple),
                  kMostSpacings * state.spacing / conditions.waveSpeed);
}

double longestStep(const State& state) {
  return state.settings.pbfSteps > 0 ? kFrameSeconds / state.settings.pbfSteps : autoStep(state);
}

// Two Jacobi iterations. Their stiffness is the sum of their relaxations, and an unequal pair stays
// stable at a sum where an equal one jitters, as in Chebyshev iteration.
std::array<Iteration, 2> iterationsFor(const State& state, float dt) {
  // The pressure from a given compression falls as 1 / dt², so at a step longer than `auto` the cap
  // on compression must rise as dt².
  const auto stretch = static_cast<float>(std::max(1.0, dt / autoStep(state)));
  const float maxExcess = kMaxExcess * stretch * stretch;
  // Surface tension packs the particles closer, where they would jitter sooner.
  const float second = state.conditions.surfaceTension > 0 ? 0.9F : 1.2F;
  return {{{dt, 0.5F, maxExcess}, {dt, second, maxExcess}}};
}

// A short step needs no help, and without it momentum is kept exactly.
std::optional<Correction> gridCorrection(const State& state, Scratch& scratch,
                                         const TimeStep& now) {
  if (now.dt < 1.1 * stepWithoutGrid(state, now.waveSpeed)) return std::nullopt;
  return Correction{
      .target = scratch.positionAndMultiplier(),
      .gain = state.dimensions == 2 ? 0.55F : 1,
      // The heaviest liquid has the largest pressure, and its error moves the lightest.
      .relativeError = 0.05F / blendOf(state).contrast(),
      // About what the top layer's weight causes. The water settles into all that is allowed.
      .slack = {.atSurface = 0.002F / blendOf(state).contrast(), .atObstacles = 0.002F},
      .movesSolids = true};
}

void findNeighbors(const State& state, Scratch& scratch, ParticleSearch& search, bool thick) {
  const std::span<const Point> start = scratch.stepStart;
  search.findNeighbors(state, scratch, Loan(scratch.stepStart, start.size()),
                       Loan(scratch.inviscidVelocity, thick ? state.particles.count() : 0));
  parallelForEach(start.size(),
                  [start, kept = scratch.stepStart](std::size_t i) { kept[i] = start[i]; });
}

}  // namespace

int step(State& state, Scratch& scratch, ParticleSearch& search) {
  const TimeStep now = nextTimeStep(state, longestStep(state));
  const auto [first, second] = iterationsFor(state, now.dt);

  // Lines 1 to 4: apply gravity and the grid's lift, and predict the positions.
  moveTool(state, now);
  applyCreep(state.solids, now.dt);
  applyBuoyancy(state.solids, now.dt);
  for (Solid& solid : state.solids) solid.accelerate(now);
  moveSolids(state.solids, state.tank, now);
  moveParticles(state, scratch, now);

  // Lines 5 to 7: find the neighbors. Surface tension, emitters, drains and tools use the same
  // search. The particles that they add or remove come and go before the next step.
  findNeighbors(state, scratch, search, isThick(state, now));
  findSurfaceTension(state, scratch, search);
  mixLiquids(state, scratch, now);
  emitAndDrain(state, search, now.dt);
  applyTool(state, search, now);
  if (isThick(state, now)) {
    computeMultipliers(state, scratch, first);  // Only for the kernel's gradients.
    applyViscosityToMove(state, scratch, now);
  }

  // Lines 8 to 19, twice: move the particles until the density constraint (1) nearly holds.
  computeMultipliers(state, scratch, first);  // (11)
  applyPressureGrid(state, scratch, now, scratch.excess, gridCorrection(state, scratch, now));
  // As a move, like the pressure that it works against. As a mere push it would spin a drop up.
  applySurfaceTension(scratch, scratch.positionAndMultiplier(), now.dt * now.dt);
  correctPositions(state, scratch, now);  // (12)
  computeMultipliers(state, scratch, second);
  correctPositions(state, scratch, now);

  // Lines 20 to 24. The corrections have already changed the velocities.
  if (!isThick(state, now)) applyViscosity(state, scratch, now);
  keepOutOfSolids(state, scratch, now.dt);
  state.time.advance(now);
  return 2;  // Iterations.
}

}  // namespace sphlab::pbf
