#include "fluid/motion.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/motion.cpp"
#include <hwy/foreach_target.h>

#include "fluid/walls-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

template <std::size_t D>
void moveParticles(Fluid& fluid, const StepParameters& step, Range packs) {
  const Walls<D> walls(fluid);
  const Vectors<D> fall = Vectors<D>::all(step.gravity * step.dt);
  Floats topSquared = splat(0);
  forEachLanes<D>(fluid, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> position = lanes.load(fluid.position).vector;
    Vectors<D> velocity = lanes.load(fluid.velocity).vector.plus(fall, splat(1));
    const Vectors<D> move =
        walls.limit(position, velocity.noLongerThan(step.maxSpeed) * splat(step.dt));
    velocity = move * splat(1 / step.dt);
    lanes.store(fluid.position, position.plus(move, splat(1)));
    lanes.store(fluid.velocity, velocity);
    topSquared = hn::Max(topSquared, lanes.ofReal(velocity.squaredLength()));
  });
  fluid.totals[packs].max = hn::GetLane(hn::MaxOfLanes(kF32, topSquared));
}

SPHLAB_DEFINE_PASS(moveParticles, const StepParameters&)

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {
namespace {

SPHLAB_EXPORT_PASS(moveParticles, const StepParameters&)

}  // namespace

float fallAndMove(Fluid& fluid, const StepParameters& step) {
  moveParticles(fluid, step);
  return std::sqrt(fluid.totals.max());
}

}  // namespace sphlab
#endif
