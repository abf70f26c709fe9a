#include "fluid/surface_tension.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/surface_tension.cpp"
#include <hwy/foreach_target.h>

#include "fluid/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// A neighbor at q times the search's radius pulls with offset x (1 - q²)² x strength.
void attract(Fluid& fluid, const NeighborSearch& search, float strength, Range particles) {
  const Floats inverseRadiusSquared = splat(1 / (search.radius() * search.radius()));
  for (std::size_t i = particles.begin; i < particles.end; ++i) {
    const std::span<const std::uint32_t> list = search.lists()[i];
    const Vectors<3> own{
        perAxis<3>([&](std::size_t axis) HWY_ATTR { return splat(fluid.position[i][axis]); })};
    Vectors<3> pull = Vectors<3>::zero();
    for (std::size_t k = 0; k < list.size(); k += kLanes) {
      const Points<3> other = loadPoints<3>([&](std::size_t lane) {
        return fluid.position[k + lane < list.size() ? list[k + lane] : i].data();
      });
      const Vectors<3> offset = other.vector - own;
      const Floats rest = hn::NegMulAdd(offset.squaredLength(), inverseRadiusSquared, splat(1));
      pull = pull.plus(offset, rest * rest);
    }
    for (std::size_t axis = 0; axis < 3; ++axis)
      fluid.velocity[i][axis] += strength * sumOfLanes(pull[axis]);
  }
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {

HWY_EXPORT(attract);

void SurfaceTension::apply(Fluid& fluid, const StepParameters& step) {
  if (step.surfaceTension == 0) return;
  PointCloud cloud = fluid.cloud();
  cloud.radius = (fluid.dimensions == 2 ? 6.0F : 3.5F) * fluid.spacing;
  search_.update(cloud, {});

  // The tension for a unit of strength x density x spacing³. The work to part two half-spaces gives
  // 66 and 12, but the surface layer packs closer. These give a drop Rayleigh's period.
  const float work = fluid.dimensions == 2 ? 56.0F : 7.2F;
  const float cube = fluid.spacing * fluid.spacing * fluid.spacing;
  const float strength = step.surfaceTension / (work * kRestDensity * cube) * step.dt;
  parallelFor(fluid.count, 256, [&](Range particles, int) {
    HWY_DYNAMIC_DISPATCH(attract)(fluid, search_, strength, particles);
  });
}

}  // namespace sphlab
#endif
