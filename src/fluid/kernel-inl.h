// The cubic spline of kernel.h, vectorized.
#if defined(SPHLAB_FLUID_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SPHLAB_FLUID_KERNEL_INL_H
#undef SPHLAB_FLUID_KERNEL_INL_H
#else
#define SPHLAB_FLUID_KERNEL_INL_H
#endif

#include "core/simd-inl.h"
#include "fluid/fluid.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

class CubicSpline {
 public:
  struct Sample {
    Floats density;   // The neighbor's share of density / rest density.
    Floats gradient;  // As in Fluid::pairGradient, before rounding.
  };

  HWY_INLINE explicit CubicSpline(const Fluid& fluid)
      : scale_(cubicSplineScale(fluid.dimensions)),
        inverseRadiusSquared_(1 / (fluid.radius() * fluid.radius())),
        gradientScale_(6 * scale_ * inverseRadiusSquared_ / fluid.gradientUnit()) {}

  HWY_INLINE Floats ownDensity() const { return splat(scale_); }

  // Exact square roots and divisions: the approximate ones differ between makes of CPU.
  HWY_INLINE Sample at(Floats distanceSquared) const {
    const Floats q =
        hn::Sqrt(hn::MulAdd(distanceSquared, splat(inverseRadiusSquared_), splat(kSoftening)));
    const Floats outer = hn::Max(splat(1) - q, splat(0));
    const Floats inner = hn::Max(hn::NegMulAdd(splat(2), q, splat(1)), splat(0));
    const Floats outerSquared = outer * outer;
    const Floats innerSquared = inner * inner;
    return {hn::MulSub(outerSquared, outer + outer, innerSquared * inner) * splat(scale_),
            (outerSquared - innerSquared) * splat(gradientScale_) / q};
  }

 private:
  static constexpr float kSoftening = 1e-6F;  // Keeps q far enough above 0 to divide by.

  float scale_;
  float inverseRadiusSquared_;
  float gradientScale_;
};

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
