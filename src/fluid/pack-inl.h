// The vocabulary of the vectorized passes: a vector for each axis, a particle in each lane.
#if defined(SPHLAB_FLUID_PACK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SPHLAB_FLUID_PACK_INL_H
#undef SPHLAB_FLUID_PACK_INL_H
#else
#define SPHLAB_FLUID_PACK_INL_H
#endif

#include "core/simd-inl.h"
#include "fluid/fluid.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

template <std::size_t D>
struct Vectors {
  std::array<Floats, D> axes;

  HWY_INLINE static Vectors zero() {
    return {perAxis<D>([](std::size_t) HWY_ATTR { return splat(0); })};
  }
  HWY_INLINE Floats& operator[](std::size_t axis) { return axes[axis]; }
  HWY_INLINE Floats operator[](std::size_t axis) const { return axes[axis]; }

  HWY_INLINE Vectors operator-(const Vectors& other) const {
    return {perAxis<D>([&](std::size_t axis) HWY_ATTR { return axes[axis] - other[axis]; })};
  }
  HWY_INLINE Vectors operator*(Floats factor) const {
    return {perAxis<D>([&](std::size_t axis) HWY_ATTR { return axes[axis] * factor; })};
  }
  // this + other * factor
  HWY_INLINE Vectors plus(const Vectors& other, Floats factor) const {
    return {perAxis<D>([&](std::size_t axis)
                           HWY_ATTR { return hn::MulAdd(other[axis], factor, axes[axis]); })};
  }
  HWY_INLINE Floats squaredLength() const {
    Floats sum = axes[0] * axes[0];
    for (std::size_t axis = 1; axis < D; ++axis) sum = hn::MulAdd(axes[axis], axes[axis], sum);
    return sum;
  }
};

// The contents of one Point in each lane.
template <std::size_t D>
struct Points {
  Vectors<D> vector;
  Floats value;
};

template <std::size_t D, class Address>
HWY_INLINE Points<D> loadPoints(const Address& addressOf) {
  const auto columns = loadTransposed(kF32, addressOf);
  return {{perAxis<D>([&](std::size_t axis) HWY_ATTR { return columns[axis]; })}, columns[3]};
}

// kLanes consecutive particles and their neighbors.
template <std::size_t D>
class Lanes {
 public:
  HWY_INLINE Lanes(const Fluid& fluid, std::size_t first) : fluid_(fluid), first_(first) {}

  std::size_t first() const { return first_; }

  HWY_INLINE Points<D> load(const Array<Point>& array) const {
    const Point* const points = &array[first_];
    return loadPoints<D>([&](std::size_t lane) { return points[lane].data(); });
  }

  HWY_INLINE void store(Array<Point>& array, const Vectors<D>& vector, Floats value) const {
    storeTransposed({vector[0], vector[1], D == 3 ? vector[D - 1] : splat(0), value},
                    &array[first_]);
  }
  HWY_INLINE void store(Array<Point>& array, const Vectors<D>& vector) const {
    store(array, vector, splat(0));
  }

  // Calls visit(the neighbors' elements of `array`, entry) for each row of neighbors.
  template <class Visit>
  HWY_INLINE void forEachNeighbor(const Array<Point>& array, const Visit& visit) const {
    const Range stretch = fluid_.neighbors.entriesOf(first_ / kPackSize);
    const std::uint32_t* const entries = fluid_.neighbors.entries().data();
    const auto* const floats = reinterpret_cast<const float*>(array.data());
    for (std::size_t entry = stretch.begin + first_ % kPackSize; entry < stretch.end;
         entry += kPackSize) {
      visit(loadPoints<D>([&](std::size_t lane) { return floats + entries[entry + lane]; }), entry);
    }
  }

 private:
  const Fluid& fluid_;
  std::size_t first_;
};

template <std::size_t D, class Visit>
HWY_INLINE void forEachLanes(const Fluid& fluid, Range packs, const Visit& visit) {
  for (std::size_t first = packs.begin * kPackSize; first < packs.end * kPackSize;
       first += kLanes) {
    visit(Lanes<D>(fluid, first));
  }
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// Defines the plain function `name(fluid, parameters)`, which runs `name<D>(fluid, parameters,
// packs)` over all packs, threaded, for the fluid's dimensions and the best instruction set.
#ifndef SPHLAB_EXPORT_PASS
#define SPHLAB_EXPORT_PASS(name, Parameters)                                \
  HWY_EXPORT(name##InAnyDimension);                                         \
  void name(Fluid& fluid, Parameters parameters) {                          \
    parallelFor(fluid.packCount(), kPacksPerBlock, [&](Range packs, int) {  \
      HWY_DYNAMIC_DISPATCH(name##InAnyDimension)(fluid, parameters, packs); \
    });                                                                     \
  }
// Its counterpart in the code that is compiled for each instruction set.
#define SPHLAB_DEFINE_PASS(name, Parameters)                                    \
  void name##InAnyDimension(Fluid& fluid, Parameters parameters, Range packs) { \
    (fluid.dimensions == 2 ? name<2> : name<3>)(fluid, parameters, packs);      \
  }
#endif

#endif
