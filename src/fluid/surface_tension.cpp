#include "fluid/surface_tension.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/surface_tension.cpp"
#include <hwy/foreach_target.h>

#include "fluid/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// A neighbor at q times the radius pulls with offset x (1 - q²)² x strength.
template <std::size_t D>
void attract(Fluid& fluid, Cohesion cohesion, Range packs) {
  const Floats inverseRadiusSquared = splat(1 / (cohesion.radius * cohesion.radius));
  for (std::size_t first = packs.begin * kPackSize; first < packs.end * kPackSize;
       first += kLanes) {
    const Lanes<D> lanes(fluid, cohesion.neighbors, first);
    const Vectors<D> position = lanes.load(fluid.position).vector;
    Vectors<D> pull = Vectors<D>::zero();
    lanes.forEachNeighbor(fluid.position, [&](const Points<D>& other, std::size_t) HWY_ATTR {
      const Vectors<D> offset = other.vector - position;
      const Floats rest =
          hn::Max(hn::NegMulAdd(offset.squaredLength(), inverseRadiusSquared, splat(1)), splat(0));
      pull = pull.plus(offset, rest * rest);
    });
    lanes.store(fluid.velocity,
                lanes.load(fluid.velocity).vector.plus(pull, splat(cohesion.strength)));
  }
}

SPHLAB_DEFINE_PASS(attract, Cohesion)

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {
namespace {

SPHLAB_EXPORT_PASS(attract, Cohesion)

}  // namespace

void SurfaceTension::apply(Fluid& fluid, const SearchSettings& settings,
                           const StepParameters& step) {
  if (step.surfaceTension == 0) return;
  PointCloud cloud = fluid.cloud();
  cloud.radius = (fluid.dimensions == 2 ? 6.0F : 3.5F) * fluid.spacing;
  search_.update(cloud, settings);
  neighbors_.assign(search_.lists(), fluid.position.size() - 1);

  // The tension for a unit of strength x density x spacing³. The work to part two half-spaces gives
  // 66 and 12, but the surface layer packs closer. These give a drop Rayleigh's period.
  const float work = fluid.dimensions == 2 ? 56.0F : 7.2F;
  const float cube = fluid.spacing * fluid.spacing * fluid.spacing;
  attract(fluid,
          {neighbors_, cloud.radius, step.surfaceTension / (work * kRestDensity * cube) * step.dt});
}

}  // namespace sphlab
#endif
