// The sums over neighbors that both solvers start from.
#if defined(SPHLAB_FLUID_DENSITY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SPHLAB_FLUID_DENSITY_INL_H
#undef SPHLAB_FLUID_DENSITY_INL_H
#else
#define SPHLAB_FLUID_DENSITY_INL_H
#endif

#include "fluid/boundary-inl.h"
#include "fluid/crowding.h"
#include "fluid/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// Worse compression than this is undone over several steps, not in a burst.
inline constexpr float kMaxExcess = 0.1F;

template <std::size_t D>
class DensitySums {
 public:
  HWY_INLINE DensitySums(Fluid& fluid, const Boundary<D>& boundary)
      : descent(boundary.gradient * splat(-1)),
        kernel_(fluid),
        pairGradient_(fluid.pairGradient.data()),
        gradientUnit_(fluid.gradientUnit()),
        crowdedSquared_(kCrowdedSpacings * kCrowdedSpacings * fluid.spacing * fluid.spacing),
        density_(kernel_.ownDensity() + boundary.density),
        // The constant keeps a multiplier finite where the gradients vanish.
        squaredGradients_(splat(0.1F / (fluid.spacing * fluid.spacing)) + boundary.squaredGive),
        nearestSquared_(splat(crowdedSquared_)) {}

  // For the neighbor at own position - offset. Stores its pairGradient, and returns that.
  HWY_INLINE Floats add(const Vectors<D>& offset, std::size_t entry) {
    const Floats distanceSquared = offset.squaredLength();
    const auto sample = kernel_.at(distanceSquared);
    const auto units = hn::NearestInt(sample.gradient);
    hn::Store(hn::DemoteTo(kU16, units), kU16, pairGradient_ + entry);
    const Floats gradient = hn::ConvertTo(kF32, units) * splat(gradientUnit_);
    density_ += sample.density;
    descent = descent.plus(offset, gradient);
    squaredGradients_ = hn::MulAdd(gradient * distanceSquared, gradient, squaredGradients_);
    nearestSquared_ = hn::Min(nearestSquared_, distanceSquared);
    return gradient;
  }

  // Density / rest density - 1.
  HWY_INLINE Floats excess() const { return hn::Min(density_ - splat(1), splat(kMaxExcess)); }

  HWY_INLINE Floats density() const { return density_; }

  // How much a particle's density falls for a unit of its own multiplier, 1/m².
  HWY_INLINE Floats stiffness() const { return squaredGradients_ + descent.squaredLength(); }

  template <class Visit>
  HWY_INLINE void forEachCrowded(const Lanes<D>& lanes, const Visit& visit) const {
    for (unsigned bits = maskBits(kF32, nearestSquared_ < splat(crowdedSquared_)); bits != 0;
         bits &= bits - 1) {
      visit(lanes.first() + static_cast<std::size_t>(std::countr_zero(bits)));
    }
  }

  Vectors<D> descent;  // Minus the gradient of its density by its own position, 1/m.

 private:
  CubicSpline kernel_;
  std::uint16_t* pairGradient_;
  float gradientUnit_;
  float crowdedSquared_;
  Floats density_;
  Floats squaredGradients_;
  Floats nearestSquared_;
};

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
