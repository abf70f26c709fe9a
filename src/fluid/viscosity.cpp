#include "fluid/viscosity.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/viscosity.cpp"
#include <hwy/foreach_target.h>

#include "fluid/pack-inl.h"
#include "fluid/walls-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// Writes the new velocities to `spare`. `diffusion` is viscosity x time, in m².
template <std::size_t D>
void diffuseVelocity(Fluid& fluid, float diffusion, Range packs) {
  const Walls<D> walls(fluid);
  const float* const pairGradient = fluid.pairGradient.data();
  const Floats rate = splat(2 * diffusion);
  // The shear between a layer and a wall half a spacing away, for each unit of wall density.
  const Floats wallRate = rate / splat(Walls<D>::kLayerShare * fluid.spacing * fluid.spacing);

  forEachLanes<D>(fluid, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> velocity = lanes.load(fluid.velocity).vector;
    Vectors<D> pull = Vectors<D>::zero();
    Floats weight = splat(0);
    lanes.forEachNeighbor(fluid.velocity, [&](const Points<D>& other, std::size_t entry) HWY_ATTR {
      const Floats gradient = hn::Load(kF32, pairGradient + entry);
      pull = pull.plus(other.vector - velocity, gradient);
      weight += gradient;
    });

    // In a dense clump, go no further than the neighbors' mean velocity.
    const Floats share = rate / hn::Max(rate * weight, splat(1));
    const Floats wallDensity = walls.at(lanes.load(fluid.position).vector).density;
    const Floats kept = splat(1) / hn::MulAdd(wallRate, wallDensity, splat(1));
    lanes.store(fluid.spare, velocity.plus(pull, share) * kept);
  });
}

SPHLAB_DEFINE_PASS(diffuseVelocity, float)

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {
namespace {

SPHLAB_EXPORT_PASS(diffuseVelocity, float)

}  // namespace

void applyViscosity(Fluid& fluid, const StepParameters& step) {
  // In spacings². Beyond about 0.22, a pass would overshoot the neighbors' mean velocity.
  constexpr float kMaxDiffusion = 0.18F;
  const float diffusion = step.viscosity * step.dt;
  const float passes = std::ceil(diffusion / (kMaxDiffusion * fluid.spacing * fluid.spacing));
  for (int pass = 0; pass < static_cast<int>(passes); ++pass) {
    diffuseVelocity(fluid, diffusion / passes);
    fluid.velocity.swap(fluid.spare);
  }
}

}  // namespace sphlab
#endif
