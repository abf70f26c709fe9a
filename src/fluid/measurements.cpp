#include "fluid/measurements.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/measurements.cpp"
#include <hwy/foreach_target.h>

#include "fluid/boundary-inl.h"
#include "fluid/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

template <std::size_t D>
void measure(Fluid& fluid, Measurements::Densities& output, Range packs) {
  const SplineSum alone(fluid);
  const Floats inverseRadiusSquared = splat(1 / (fluid.radius() * fluid.radius()));
  Floats compression = splat(0);
  Floats maxSpeedSquared = splat(0);

  forEachLanes<D>(fluid, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> position = lanes.load(fluid.position).vector;
    SplineSum spline = alone;
    Floats poly6 = splat(1);
    lanes.forEachNeighbor(fluid.position, [&](const Points<D>& other, std::size_t) HWY_ATTR {
      const Floats distanceSquared = (position - other.vector).squaredLength();
      spline.add(spline.qOf(distanceSquared));
      const Floats base =
          hn::Max(hn::NegMulAdd(distanceSquared, inverseRadiusSquared, splat(1)), splat(0));
      poly6 = hn::MulAdd(base * base, base, poly6);
    });
    const Floats density = spline.density() + Boundary<D>(fluid, lanes, position).density;
    lanes.store(output.spline, density * splat(kRestDensity));
    lanes.store(output.poly6, poly6 * splat(kRestDensity * poly6Scale(D)));

    compression += lanes.ofReal(hn::Max(density - splat(1), splat(0)));
    const Floats speedSquared = lanes.load(fluid.velocity).vector.squaredLength();
    maxSpeedSquared = hn::Max(maxSpeedSquared, lanes.ofReal(speedSquared));
  });
  fluid.totals[packs] = {sumOfLanes(compression),
                         hn::GetLane(hn::MaxOfLanes(kF32, maxSpeedSquared))};
}

SPHLAB_DEFINE_PASS(measure, Measurements::Densities&)

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {
namespace {

SPHLAB_EXPORT_PASS(measure, Measurements::Densities&)

}  // namespace

void Measurements::update(Fluid& fluid) {
  resizeForOverwrite(densities_.spline, fluid.packCount() * kPackSize);
  resizeForOverwrite(densities_.poly6, fluid.packCount() * kPackSize);
  measure(fluid, densities_);
  meanCompression_ = fluid.meanOf(fluid.totals.sum());
  maxSpeed_ = std::sqrt(fluid.totals.max());
}

}  // namespace sphlab
#endif
