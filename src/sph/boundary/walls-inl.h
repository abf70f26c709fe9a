// The tank's walls. Each stands in for the mirror image of the layer of water next to it. Without
// that, particles at a wall lack half their neighbors and crowd against it to make up the density.
#if defined(SPHLAB_SPH_BOUNDARY_WALLS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SPHLAB_SPH_BOUNDARY_WALLS_INL_H
#undef SPHLAB_SPH_BOUNDARY_WALLS_INL_H
#else
#define SPHLAB_SPH_BOUNDARY_WALLS_INL_H
#endif

#include "sph/simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

template <std::size_t D>
class Walls {
 public:
  // What one layer of a lattice adds to the density of the next, as a share of rest density.
  static constexpr float kLayerShare = D == 2 ? 0.1594F : 0.1497F;

  struct Sample {
    Floats density;       // The walls' share of density / rest density.
    Vectors<D> gradient;  // Of that, 1/m.
  };

  HWY_INLINE explicit Walls(const State& state) : tank_(state.tank), spacing_(state.spacing) {}

  // A layer at distance d lies 2 d from its image, where the kernel's tail is a cube. At half a
  // spacing this gives the rest density, and a gradient that just carries the water above.
  HWY_INLINE Sample at(const Vectors<D>& position) const {
    const Floats perSpacing = splat(1 / spacing_);
    Sample sample{splat(0), Vectors<D>::zero()};
    for (std::size_t axis = 0; axis < D; ++axis) {
      const auto isNear =
          hn::Or(position[axis]<splat(tank_.min[axis] + spacing_), position[axis]> splat(
              tank_.max[axis] - spacing_));
      if (hn::AllFalse(kF32, isNear)) continue;
      const auto nearness = [&](Floats distance) HWY_ATTR {
        return hn::Max(hn::NegMulAdd(distance, perSpacing, splat(1)), splat(0));
      };
      const Floats low = nearness(position[axis] - splat(tank_.min[axis]));
      const Floats high = nearness(splat(tank_.max[axis]) - position[axis]);
      const Floats share = splat(8 * kLayerShare) * (low * low * low + high * high * high);
      const Floats slope = splat(24 * kLayerShare / spacing_) * (high * high - low * low);
      // Walls combine like overlapping areas, so that a corner is not counted twice.
      const Floats open = splat(1) - sample.density;
      sample.gradient = sample.gradient * (splat(1) - share);
      sample.gradient[axis] = slope * open;
      sample.density = hn::MulAdd(share, open, sample.density);
    }
    return sample;
  }

  // Shortens `move` so that it ends inside the tank.
  HWY_INLINE Vectors<D> limit(const Vectors<D>& position, const Vectors<D>& move) const {
    const float margin = kWallMargin * spacing_;
    return {perAxis<D>([&](std::size_t axis) HWY_ATTR {
      return hn::Clamp(move[axis], splat(tank_.min[axis] + margin) - position[axis],
                       splat(tank_.max[axis] - margin) - position[axis]);
    })};
  }

 private:
  Box tank_;
  float spacing_;
};

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
