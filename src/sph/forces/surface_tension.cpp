#include "sph/forces/surface_tension.h"

#include "core/vector.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sph/forces/surface_tension.cpp"
#include <hwy/foreach_target.h>

#include "sph/simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// A neighbor at q times the radius pulls with offset x (1 - q²)² x strength.
template <std::size_t D>
HWY_FLATTEN void attract(const NearBatch& batch, float radius, float strength, Point* pulls) {
  // The neighbors are in no order, so the pulls are summed in whole units. m
  const float unit = radius / (1 << 20);
  // Adding this rounds to a whole number, and leaves that in the float's low bits.
  const Floats shift = splat(3 << 22);
  const Floats inverseRadiusSquared = splat(1 / (radius * radius));
  const Floats perUnit = splat(1 / unit);
  const auto near = perAxis<D>([&](std::size_t axis) { return batch.near.axis(axis); });
  const std::size_t whole = batch.nearCount / kLanes * kLanes;
  const auto isLeft = hn::FirstN(kF32, batch.nearCount - whole);
  const Uints shifts = hn::BitCast(kU32, shift) * hn::Set(kU32, whole / kLanes + 1);

  for (std::size_t place = batch.places.begin; place < batch.places.end; ++place) {
    const Vectors<D> center = Vectors<D>::all(toVector(batch.centers.at(place)));
    auto sums = perAxis<D>([](std::size_t) HWY_ATTR { return hn::Zero(kU32); });
    const auto offsetAt = [&](std::size_t axis, std::size_t k)
                              HWY_ATTR { return hn::Load(kF32, near[axis] + k) - center[axis]; };
    const auto add = [&](const Vectors<D>& offset) HWY_ATTR {
      const Floats rest =
          hn::Max(hn::NegMulAdd(offset.squaredLength(), inverseRadiusSquared, splat(1)), splat(0));
      const Floats weight = rest * rest * perUnit;
      for (std::size_t axis = 0; axis < D; ++axis)
        sums[axis] += hn::BitCast(kU32, hn::MulAdd(offset[axis], weight, shift));
    };
    for (std::size_t k = 0; k < whole; k += kLanes)
      add({perAxis<D>([&](std::size_t axis) HWY_ATTR { return offsetAt(axis, k); })});
    add({perAxis<D>([&](std::size_t axis)
                        HWY_ATTR { return hn::IfThenElseZero(isLeft, offsetAt(axis, whole)); })});

    Point pull{};
    for (std::size_t axis = 0; axis < D; ++axis) {
      const auto sum = hn::SumOfLanes(kI32, hn::BitCast(kI32, sums[axis] - shifts));
      pull[axis] = strength * unit * static_cast<float>(hn::GetLane(sum));
    }
    pulls[batch.centers.indices()[place]] = pull;
  }
}

void attractInAnyDimension(const NearBatch& batch, float radius, float strength, Point* pulls) {
  (batch.centers.dimensions() == 2 ? attract<2> : attract<3>)(batch, radius, strength, pulls);
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {

HWY_EXPORT(attractInAnyDimension);

void findSurfaceTension(const State& state, Scratch& scratch, ParticleSearch& search) {
  if (scratch.cohesion.empty()) return;
  const float radius = (state.dimensions == 2 ? 6 : 3.5F) * state.spacing;
  // The tension for a unit of strength x density x spacing³. The work to part two half-spaces gives
  // 66 and 12, but the surface layer packs closer. These are fitted to give a drop Rayleigh's
  // period.
  const float work = state.dimensions == 2 ? 56.0F : 7.2F;
  const float cube = state.spacing * state.spacing * state.spacing;
  const float strength = state.conditions.surfaceTension / (work * kRestDensity * cube);
  search.forEachBatch(state, radius, [&](const NearBatch& batch) {
    HWY_DYNAMIC_DISPATCH(attractInAnyDimension)(batch, radius, strength, scratch.cohesion.data());
  });
}

void applySurfaceTension(const Scratch& scratch, std::span<Point> target, float scale) {
  const Mixture& mixture = scratch.mixture;
  parallelForEach(scratch.cohesion.size(), [&](std::size_t i) {
    const float factor =
        scale * (mixture.isMixed ? mixture.inverseMass[i] : mixture.soleInverseMass);
    for (std::size_t axis = 0; axis < 3; ++axis)
      target[i][axis] += factor * scratch.cohesion[i][axis];
  });
}

}  // namespace sphlab
#endif
