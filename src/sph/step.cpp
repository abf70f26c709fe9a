#include "sph/step.h"

#include <algorithm>
#include <cmath>

#include "core/contract.h"
#include "core/stopwatch.h"
#include "core/vector.h"
#include "sph/forces/viscosity.h"
#include "sph/grid/gap_filling.h"
#include "sph/grid/pressure_grid.h"

namespace sphlab {
namespace {

// A guard against blow-ups, well above what falling through the whole tank can reach.
float speedLimitOf(const State& state) {
  const glm::vec3 size = toVector(state.tank.max) - toVector(state.tank.min);
  const float fall = std::sqrt(2 * glm::dot(glm::abs(state.conditions.gravity), size));
  return std::max(5 * state.conditions.waveSpeed, 1.5F * fall);
}

}  // namespace

int stepWater(State& state, Scratch& scratch, ParticleSearch& search) {
  const Stopwatch ordering;
  addAndRemoveParticles(state);
  // The order only serves the caches, and it decays slowly.
  constexpr int kStepsPerSort = 4;
  if (state.time.steps % kStepsPerSort == kStepsPerSort - 1) search.sortParticles(state, scratch);
  search.times.orderMs += ordering.elapsedMs();

  if (state.time.isBetweenFrames()) state.conditions = conditionsOf(state);
  fitPressureGrid(state);
  const Solver& solver = kSolvers[state.settings.solver];
  if (!solver.startsFromLastPressure) {
    parallelForEach(state.particles.filler(), [pressure = state.particles.pressure.data()](
                                                  std::size_t i) { pressure[i] = 0; });
  }
  const int iterations = solver.step(state, scratch, search);
  fillGaps(state, scratch);
  return iterations;
}

void changeSettings(State& state, const FluidSettings& settings) {
  SPHLAB_EXPECT(state.time.isBetweenFrames());
  if (settings.solver != state.settings.solver) {
    // Undone at once, the compression that another solver left would throw the water up.
    state.dfsph = {.correctionShare = state.time.steps > 0 ? 0.01F : 1};
    std::ranges::fill(state.particles.pressure, 0.0F);
  }
  state.settings = settings;
  state.conditions = conditionsOf(state);
}

TimeStep nextTimeStep(const State& state, double longest) {
  longest = std::min(longest, longestViscousStep(state));
  const double start = state.time.inFrame;
  const double steps = std::max(1.0, std::ceil((1 - start) * kFrameSeconds / longest - 1e-6));
  const auto dt = static_cast<float>((1 - start) * kFrameSeconds / steps);
  return {state.conditions, dt, speedLimitOf(state), steps == 1 ? 1 : start + (1 - start) / steps};
}

}  // namespace sphlab
