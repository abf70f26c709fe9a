#include "sph/motion.h"

#include <cmath>

#include "sph/boundary/containment.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sph/motion.cpp"
#include <hwy/foreach_target.h>

#include "sph/boundary/walls-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

template <std::size_t D>
void moveWithinTank(State& state, Scratch& scratch, const TimeStep& step, Range packs) {
  const Walls<D> walls(state);
  const Vectors<D> fall = Vectors<D>::all(step.gravity * step.dt);
  Floats topSquared = splat(0);
  forEachLanes<D>(state, scratch, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> position = lanes.load(state.particles.position).vector;
    Vectors<D> velocity = lanes.load(state.particles.velocity).vector;
    if (step.gravity != glm::vec3(0))
      velocity = velocity.plus(fall, splat(1))
                     .plus(lanes.load(state.particles.lift).vector, splat(step.dt));
    if (!state.solids.empty()) lanes.store(scratch.stepStart, position);
    const Vectors<D> move =
        walls.limit(position, velocity.noLongerThan(step.maxSpeed) * splat(step.dt));
    velocity = move * splat(1 / step.dt);
    lanes.store(state.particles.position, position.plus(move, splat(1)));
    lanes.store(state.particles.velocity, velocity);
    topSquared = hn::Max(topSquared, lanes.ofReal(velocity.squaredLength()));
  });
  scratch.totals[packs].max = hn::GetLane(hn::MaxOfLanes(kF32, topSquared));
}

SPHLAB_DEFINE_PASS(moveWithinTank, const TimeStep&)

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {
namespace {

SPHLAB_EXPORT_PASS(moveWithinTank, const TimeStep&)

}  // namespace

float moveParticles(State& state, Scratch& scratch, const TimeStep& step) {
  scratch.stepStart = {};
  if (!state.solids.empty()) {
    state.particles.fit(scratch.newStepStart());
    scratch.stepStart = scratch.newStepStart();
  }
  moveWithinTank(state, scratch, step);
  scratch.contacts.find(state, scratch.stepStart, step.dt);
  keepOutOfSolids(state, scratch, step.dt);
  return std::sqrt(scratch.totals.max());
}

}  // namespace sphlab
#endif
