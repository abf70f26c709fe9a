// The sums over neighbors that both solvers start from.
#if defined(SPHLAB_SPH_DENSITY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SPHLAB_SPH_DENSITY_INL_H
#undef SPHLAB_SPH_DENSITY_INL_H
#else
#define SPHLAB_SPH_DENSITY_INL_H
#endif

#include "sph/boundary/boundary-inl.h"
#include "sph/forces/crowding.h"
#include "sph/simd/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

template <std::size_t D>
class DensitySums {
 public:
  HWY_INLINE DensitySums(const State& state, Scratch& scratch, const Boundary<D>& boundary)
      : negativeGradient(boundary.gradient * splat(-1)),
        spline_(state),
        pairGradient_(scratch.pairGradient.data()),
        gradientUnit_(gradientUnit(state)),
        squaredRadius_(state.radius() * state.radius()),
        boundaryDensity_(boundary.density),
        solidsTerm_(boundary.massRatioTerm),
        // The constant keeps a multiplier finite where the gradients vanish.
        squaredGradients_(splat(0.1F / (state.spacing * state.spacing * squaredRadius_))) {}

  // Stores the pair's pairGradient, and returns that.
  HWY_INLINE Floats add(const Vectors<D>& offset, Floats q, std::size_t entry) {
    // Adding 2^23 rounds to a whole number, and leaves that in the float's low bits.
    const Floats shift = splat(1 << 23);
    const Floats shifted = spline_.add(q) + shift;
    hn::Store(hn::TruncateTo(kU16, hn::BitCast(kU32, shifted)), kU16, pairGradient_ + entry);
    const Floats gradient = (shifted - shift) * splat(gradientUnit_);
    negativeGradient = negativeGradient.plus(offset, gradient);
    squaredGradients_ = hn::MulAdd(gradient * q, gradient * q, squaredGradients_);
    nearest_ = hn::Min(nearest_, q);
    return gradient;
  }

  // Density / rest density - 1, up to `most`.
  HWY_INLINE Floats excess(float most = kMaxExcess) const {
    return hn::Min(density() - splat(1), splat(most));
  }

  HWY_INLINE Floats density() const { return spline_.density() + boundaryDensity_; }

  // How much a particle's density falls for a unit of its own multiplier, 1/m².
  HWY_INLINE Floats stiffness(const Lanes<D>& lanes, const Mixture& mixture) const {
    const Floats own = lanes.inverseMass(mixture);
    const Floats others = mixture.isMixed ? lanes.load(mixture.neighborsInverseMass) : own;
    return hn::MulAdd(others, squaredGradients_ * splat(squaredRadius_),
                      hn::MulAdd(own, negativeGradient.squaredLength(), solidsTerm_));
  }

  template <class Visit>
  HWY_INLINE void forEachCrowded(const Lanes<D>& lanes, const Visit& visit) const {
    for (unsigned bits = maskBits(kF32, nearest_ < splat(kCrowdedSpacings / kRadiusInSpacings));
         bits != 0; bits &= bits - 1) {
      visit(lanes.first() + static_cast<std::size_t>(std::countr_zero(bits)));
    }
  }

  Vectors<D> negativeGradient;  // Minus the gradient of its density by its own position, 1/m.

 private:
  SplineSum spline_;
  std::uint16_t* pairGradient_;
  float gradientUnit_;
  float squaredRadius_;
  Floats boundaryDensity_;
  Floats solidsTerm_;
  Floats squaredGradients_;    // Over the squared radius.
  Floats nearest_ = splat(1);  // In radii.
};

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
