#include "fluid/pbf_passes.h"

#include "fluid/crowding.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/pbf_passes.cpp"
#include <hwy/foreach_target.h>

#include "fluid/kernel-inl.h"
#include "fluid/pack-inl.h"
#include "fluid/walls-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

template <std::size_t D>
void fallAndMove(Fluid& fluid, const StepParameters& step, Range packs) {
  const Walls<D> walls(fluid);
  forEachLanes<D>(fluid, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> position = lanes.load(fluid.position).vector;
    Vectors<D> velocity = lanes.load(fluid.velocity).vector;
    velocity[1] -= splat(step.gravity * step.dt);

    const Floats maxSpeed = splat(step.maxSpeed);
    const Floats allowed = maxSpeed / hn::Max(hn::Sqrt(velocity.squaredLength()), maxSpeed);
    const Vectors<D> move = walls.limit(position, velocity * (allowed * splat(step.dt)));
    lanes.store(fluid.position, position.plus(move, splat(1)));
    lanes.store(fluid.velocity, move * splat(1 / step.dt));
  });
}

template <std::size_t D>
void computeMultipliers(Fluid& fluid, pbf::Iteration iteration, Range packs) {
  // Worse compression than this is undone over several steps instead of in one burst.
  constexpr float kMaxCompression = 0.1F;
  // Keeps the multiplier finite where the gradients vanish.
  const float softness = 0.1F / (fluid.spacing * fluid.spacing);
  const float crowded = kCrowdedSpacings * fluid.spacing;
  const CubicSpline kernel(fluid);
  const Walls<D> walls(fluid);
  float* const pairGradient = fluid.pairGradient.data();

  forEachLanes<D>(fluid, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> position = lanes.load(fluid.position).vector;
    const auto wall = walls.at(position);
    Floats density = kernel.ownDensity() + wall.density;
    Vectors<D> ownDescent = wall.gradient * splat(-1);
    Floats squaredGradients = splat(softness);
    Floats nearestSquared = splat(crowded * crowded);

    lanes.forEachNeighbor(fluid.position, [&](const Points<D>& other, std::size_t entry) HWY_ATTR {
      const Vectors<D> offset = position - other.vector;
      const Floats distanceSquared = offset.squaredLength();
      const auto sample = kernel.at(distanceSquared);
      hn::Store(sample.gradient, kF32, pairGradient + entry);
      density += sample.density;
      ownDescent = ownDescent.plus(offset, sample.gradient);
      squaredGradients =
          hn::MulAdd(sample.gradient * distanceSquared, sample.gradient, squaredGradients);
      nearestSquared = hn::Min(nearestSquared, distanceSquared);
    });

    // Only compression counts: pulling the thin surface together would make it clump.
    const Floats compression = hn::Clamp(density - splat(1), splat(0), splat(kMaxCompression));
    lanes.store(fluid.spare, position,
                splat(iteration.relaxation) * compression /
                    (squaredGradients + ownDescent.squaredLength()));

    for (unsigned bits = maskBits(kF32, nearestSquared < splat(crowded * crowded)); bits != 0;
         bits &= bits - 1) {
      easeCrowding(fluid, lanes.first() + static_cast<std::size_t>(std::countr_zero(bits)),
                   iteration.dt);
    }
  });
}

template <std::size_t D>
void relieveCompression(Fluid& fluid, const StepParameters& step, Range packs) {
  const Walls<D> walls(fluid);
  const float* const pairGradient = fluid.pairGradient.data();

  forEachLanes<D>(fluid, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Points<D> own = lanes.load(fluid.spare);
    Vectors<D> push = walls.at(own.vector).gradient * hn::Neg(own.value);
    lanes.forEachNeighbor(fluid.spare, [&](const Points<D>& other, std::size_t entry) HWY_ATTR {
      push = push.plus(own.vector - other.vector,
                       (own.value + other.value) * hn::Load(kF32, pairGradient + entry));
    });

    // The velocity takes the move itself. As a difference of positions it would drown in their
    // rounding when steps are very short.
    const Vectors<D> position = lanes.load(fluid.position).vector;
    const Vectors<D> move = walls.limit(position, push.plus(own.vector - position, splat(1)));
    lanes.store(fluid.position, position.plus(move, splat(1)));
    lanes.store(fluid.velocity, lanes.load(fluid.velocity).vector.plus(move, splat(1 / step.dt)));
  });
}

SPHLAB_DEFINE_PASS(fallAndMove, const StepParameters&)
SPHLAB_DEFINE_PASS(computeMultipliers, pbf::Iteration)
SPHLAB_DEFINE_PASS(relieveCompression, const StepParameters&)

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab::pbf {

SPHLAB_EXPORT_PASS(fallAndMove, const StepParameters&)
SPHLAB_EXPORT_PASS(computeMultipliers, pbf::Iteration)
SPHLAB_EXPORT_PASS(relieveCompression, const StepParameters&)

}  // namespace sphlab::pbf
#endif
