// Position-based fluids: Macklin and Müller 2013, whose Algorithm 1 and equations the comments
// number. It takes the many short steps of Macklin et al., "Small Steps in Physics Simulation"
// (2019).
#include "sph/pbf/pbf.h"

#include "solids/solid_motion.h"
#include "sph/boundary/containment.h"
#include "sph/forces/surface_tension.h"
#include "sph/forces/viscosity.h"
#include "sph/motion.h"
#include "sph/pbf/pbf_passes.h"
#include "sph/step.h"
#include "sph/tools/tools.h"

namespace sphlab::pbf {
namespace {

// Two Jacobi iterations. Their stiffness is the sum of the relaxations, and an unequal pair stays
// stable at a sum where an equal one jitters, as in Chebyshev iteration.
constexpr std::array kRelaxations{0.55F, 1.3F};

// Compression grows with (wave speed x dt / spacing)², so that ratio is held fixed. The step does
// not follow the flow: it sets the stiffness, and a changing stiffness adds energy.
double autoStep(const State& state) {
  return 0.23 * state.spacing / state.conditions.waveSpeed;
}

double longestStep(const State& state) {
  return state.settings.pbfSteps > 0 ? kFrameSeconds / state.settings.pbfSteps : autoStep(state);
}

// The pressure from a given compression falls as 1 / dt², so the cap on compression must rise as
// dt².
float maxExcess(const State& state, float dt) {
  const auto stretch = static_cast<float>(std::max(1.0, dt / autoStep(state)));
  return kMaxExcess * stretch * stretch;
}

}  // namespace

int step(State& state, Scratch& scratch, ParticleSearch& search) {
  const TimeStep step = nextTimeStep(state, longestStep(state));

  // Lines 1 to 4: apply gravity, and predict the positions.
  moveTool(state, step);
  accelerateSolids(state.solids, state.tank, step);
  moveSolids(state.solids, state.tank, step);
  moveParticles(state, scratch, step);

  // Lines 5 to 7: find the neighbors. Then all else that needs them, or the search, has its turn.
  search.findNeighbors(state, scratch);
  emitAndDrain(state, search, step.dt);
  applyTool(state, search, step);
  applySurfaceTension(state, scratch, search, step);

  // Lines 8 to 19: move the particles until the density constraint (1) nearly holds.
  state.particles.fit(scratch.positionAndMultiplier);
  for (const float relaxation : kRelaxations) {
    computeMultipliers(state, scratch, {step.dt, relaxation, maxExcess(state, step.dt)});  // (11)
    correctPositions(state, scratch, step);                                                // (12)
    scratch.contacts.applyReactions(step.dt, SolidContacts::Reaction::kKickAndMove);
  }
  keepOutOfSolids(state, scratch, step.dt);

  // Lines 20 to 24. The corrections have already changed the velocities.
  applyViscosity(state, scratch, step);
  state.time.advance(step);
  return kRelaxations.size();
}

}  // namespace sphlab::pbf
