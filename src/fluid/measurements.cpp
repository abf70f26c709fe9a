#include "fluid/measurements.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/measurements.cpp"
#include <hwy/foreach_target.h>

#include "fluid/kernel-inl.h"
#include "fluid/pack-inl.h"
#include "fluid/walls-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

template <std::size_t D>
void measure(Fluid& fluid, Measurements::Output output, Range packs) {
  const CubicSpline kernel(fluid);
  const Walls<D> walls(fluid);
  const Floats inverseRadiusSquared = splat(1 / (fluid.radius() * fluid.radius()));
  Floats compression = splat(0);
  Floats maxSpeedSquared = splat(0);

  forEachLanes<D>(fluid, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> position = lanes.load(fluid.position).vector;
    Floats density = kernel.ownDensity() + walls.at(position).density;
    Floats poly6 = splat(1);
    lanes.forEachNeighbor(fluid.position, [&](const Points<D>& other, std::size_t) HWY_ATTR {
      const Floats distanceSquared = (position - other.vector).squaredLength();
      density += kernel.at(distanceSquared).density;
      const Floats base =
          hn::Max(hn::NegMulAdd(distanceSquared, inverseRadiusSquared, splat(1)), splat(0));
      poly6 = hn::MulAdd(base * base, base, poly6);
    });
    hn::Store(poly6 * splat(kRestDensity * poly6Scale(D)), kF32,
              output.poly6Density + lanes.first());

    const auto real = hn::FirstN(kF32, fluid.count - HWY_MIN(lanes.first(), fluid.count));
    compression += hn::IfThenElseZero(real, hn::Max(density - splat(1), splat(0)));
    const Floats speedSquared = lanes.load(fluid.velocity).vector.squaredLength();
    maxSpeedSquared = hn::Max(maxSpeedSquared, hn::IfThenElseZero(real, speedSquared));
  });
  output.blocks[packs.begin / kPacksPerBlock] = {
      hn::GetLane(hn::SumOfLanes(kF32, compression)),
      hn::GetLane(hn::MaxOfLanes(kF32, maxSpeedSquared))};
}

SPHLAB_DEFINE_PASS(measure, Measurements::Output)

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {
namespace {

SPHLAB_EXPORT_PASS(measure, Measurements::Output)

}  // namespace

void Measurements::update(Fluid& fluid) {
  resizeForOverwrite(poly6Density_, fluid.packCount() * kPackSize);
  resizeForOverwrite(blocks_, blockCount(fluid.packCount(), kPacksPerBlock));
  measure(fluid, {poly6Density_.data(), blocks_.data()});

  double compression = 0;
  float maxSpeedSquared = 0;
  for (const Block& block : blocks_) {
    compression += block.compression;
    maxSpeedSquared = std::max(maxSpeedSquared, block.maxSpeedSquared);
  }
  meanCompression_ = compression / static_cast<double>(fluid.count);
  maxSpeed_ = std::sqrt(maxSpeedSquared);
}

}  // namespace sphlab
#endif
