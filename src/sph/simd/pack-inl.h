// The vocabulary of the vectorized passes: a vector for each axis, a particle in each lane.
#if defined(SPHLAB_SPH_SIMD_PACK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SPHLAB_SPH_SIMD_PACK_INL_H
#undef SPHLAB_SPH_SIMD_PACK_INL_H
#else
#define SPHLAB_SPH_SIMD_PACK_INL_H
#endif

#include <hwy/cache_control.h>

#include "core/contract.h"
#include "core/simd-inl.h"
#include "sph/scratch.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

template <std::size_t D>
struct Vectors {
  std::array<Floats, D> axes;

  HWY_INLINE static Vectors zero() {
    return {perAxis<D>([](std::size_t) HWY_ATTR { return splat(0); })};
  }
  HWY_INLINE static Vectors all(const glm::vec3& vector) {
    return {perAxis<D>([&](std::size_t axis) HWY_ATTR { return splat(vector[axis]); })};
  }
  // GCC copies an array through memory in halves of a vector, and the next load then stalls.
  HWY_INLINE Vectors copy() const {
    return {perAxis<D>([&](std::size_t axis) HWY_ATTR { return axes[axis]; })};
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
  HWY_INLINE Floats dot(const Vectors& other) const {
    Floats sum = axes[0] * other[0];
    for (std::size_t axis = 1; axis < D; ++axis) sum = hn::MulAdd(axes[axis], other[axis], sum);
    return sum;
  }
  HWY_INLINE Floats squaredLength() const { return dot(*this); }
  HWY_INLINE Vectors noLongerThan(float limit) const {
    return *this * (splat(limit) / hn::Max(hn::Sqrt(squaredLength()), splat(limit)));
  }
};

HWY_INLINE float sumOfLanes(Floats values) {
  return hn::GetLane(hn::SumOfLanes(kF32, values));
}

// The contents of one Point in each lane.
template <std::size_t D>
struct Points {
  Vectors<D> vector;
  Floats value;
};

template <std::size_t D>
HWY_INLINE Points<D> pointsOf(const std::array<Floats, 4>& columns) {
  return {{perAxis<D>([&](std::size_t axis) HWY_ATTR { return columns[axis]; })}, columns[3]};
}

// kLanes consecutive particles and their neighbors.
template <std::size_t D>
class Lanes {
 public:
  HWY_INLINE Lanes(const State& state, const Scratch& scratch, std::size_t first)
      : count_(state.particles.count()),
        neighbors_(scratch.neighbors),
        first_(first),
        entries_(scratch.neighbors.entries().data()),
        gradients_(scratch.pairGradient.data()),
        gradientUnit_(gradientUnit(state)) {}

  std::size_t first() const { return first_; }
  std::size_t pack() const { return first_ / kPackSize; }

  std::size_t realCount() const { return HWY_MIN(kLanes, count_ - HWY_MIN(first_, count_)); }

  // With 0 in the lanes that only pad the last pack.
  HWY_INLINE Floats ofReal(Floats values) const {
    if (first_ + kLanes <= count_) return values;
    return hn::IfThenElseZero(hn::FirstN(kF32, count_ - HWY_MIN(first_, count_)), values);
  }
  HWY_INLINE float sum(Floats values) const { return sumOfLanes(ofReal(values)); }

  HWY_INLINE Floats load(std::span<const float> array) const {
    SPHLAB_EXPECT(first_ + kLanes <= array.size());
    prefetchAhead(array.data());
    return hn::Load(kF32, &array[first_]);
  }
  HWY_INLINE void store(std::span<float> array, Floats values) const {
    hn::Store(values, kF32, &array[first_]);
  }

  HWY_INLINE Points<D> load(std::span<const Point> array) const {
    prefetchAhead(array.data());
    std::array<Floats, 4> columns;
    hn::LoadInterleaved4(kF32, array[first_].data(), columns[0], columns[1], columns[2],
                         columns[3]);
    return pointsOf<D>(columns);
  }

  HWY_INLINE void store(std::span<Point> array, const Vectors<D>& vector, Floats value) const {
    SPHLAB_EXPECT(first_ + kLanes <= array.size());
    prefetchAhead(array.data());
    hn::StoreInterleaved4(vector[0], vector[1], D == 3 ? vector[D - 1] : splat(0), value, kF32,
                          array[first_].data());
  }
  HWY_INLINE void store(std::span<Point> array, const Vectors<D>& vector) const {
    store(array, vector, splat(0));
  }

  // Over that of a particle of water.
  HWY_INLINE Floats inverseMass(const Mixture& mixture) const {
    return mixture.isMixed ? load(mixture.inverseMass) : splat(mixture.soleInverseMass);
  }

  // For one row of neighbors: their elements of `array`, and their pairGradient.
  HWY_INLINE Points<D> neighbors(std::span<const Point> array, std::size_t entry) const {
    return pointsOf<D>(neighborColumns(array, entry));
  }
  HWY_INLINE std::array<Floats, 4> neighborColumns(std::span<const Point> array,
                                                   std::size_t entry) const {
    return loadTransposed(kF32, [&](std::size_t lane) { return neighbor(array, entry, lane); });
  }
  HWY_INLINE Floats gradient(std::size_t entry) const {
    return steps(entry) * splat(gradientUnit_);
  }

  // Calls visit(entry) for each row of neighbors.
  template <class Visit>
  HWY_INLINE void forEachRow(const Visit& visit) const {
    const Range stretch = entries();
    for (std::size_t entry = stretch.begin; entry < stretch.end; entry += kLanes) {
      prefetchAfter(entry);
      visit(entry);
    }
  }

  // Calls visit(the neighbors' elements of `array`, entry) for each row.
  template <class Visit>
  HWY_INLINE void forEachNeighbor(std::span<const Point> array, const Visit& visit) const {
    forEachRow([&](std::size_t entry) HWY_ATTR { visit(neighbors(array, entry), entry); });
  }

  // Calls visit(own position - the neighbor's, distance / radius, entry) for each row. With its
  // root, a row is too long a chain for the CPU to overlap with the next, so the distances are
  // found in a loop of their own.
  template <class Visit>
  HWY_INLINE void forEachPair(const State& state, const Vectors<D>& position,
                              const Visit& visit) const {
    constexpr float kSoftening = 1e-6F;  // Keeps a distance far enough above 0 to divide by.
    constexpr std::size_t kRows = 48;
    const Floats perSquaredRadius = splat(1 / (state.radius() * state.radius()));
    const Range stretch = entries();
    Floats found[kRows][D + 1];
    for (std::size_t first = stretch.begin; first < stretch.end; first += kRows * kLanes) {
      const std::size_t rows = HWY_MIN(kRows, (stretch.end - first) / kLanes);
      for (std::size_t row = 0; row < rows; ++row) {
        const std::size_t entry = first + row * kLanes;
        prefetchAfter(entry);
        const Vectors<D> offset = position - neighbors(state.particles.position, entry).vector;
        for (std::size_t axis = 0; axis < D; ++axis) found[row][axis] = offset[axis];
        // Roots and divisions are exact: approximate ones differ between makes of CPU.
        found[row][D] =
            hn::Sqrt(hn::MulAdd(offset.squaredLength(), perSquaredRadius, splat(kSoftening)));
      }
      for (std::size_t row = 0; row < rows; ++row) {
        visit(Vectors<D>{perAxis<D>([&](std::size_t axis) HWY_ATTR { return found[row][axis]; })},
              found[row][D], first + row * kLanes);
      }
    }
  }

  // The sum of the neighbors' elements, each times its pairGradient.
  HWY_INLINE Points<D> weightedSum(std::span<const Point> array) const {
    ScaledSums sums{};
    forEachRow([&](std::size_t entry) HWY_ATTR {
      sums.add([&](std::size_t lane) { return neighbor(array, entry, lane); }, steps(entry));
    });
    const Points<D> sum = pointsOf<D>(sums.transposed());
    return {sum.vector * splat(gradientUnit_), sum.value * splat(gradientUnit_)};
  }

 private:
  HWY_INLINE const float* neighbor(std::span<const Point> array, std::size_t entry,
                                   std::size_t lane) const {
    return reinterpret_cast<const float*>(array.data()) + entries_[entry + lane];
  }
  HWY_INLINE Floats steps(std::size_t entry) const {
    return hn::ConvertTo(kF32, hn::PromoteTo(kI32, hn::Load(kU16, gradients_ + entry)));
  }
  HWY_INLINE Range entries() const {
    SPHLAB_EXPECT(neighbors_.width() == kLanes);
    return neighbors_.entriesOf(first_ / kLanes);
  }

  // A large fluid comes from memory, in more streams than the CPU follows by itself.
  template <class T>
  HWY_INLINE void prefetchAhead(const T* array) const {
    for (std::size_t k = 0; k < kLanes; k += kCacheLine / sizeof(T))
      hwy::Prefetch(array + first_ + 4 * kPackSize + k);
  }
  HWY_INLINE void prefetchAfter(std::size_t entry) const {
    hwy::Prefetch(entries_ + entry + 32 * kPackSize);
    hwy::Prefetch(gradients_ + entry + 32 * kPackSize);
  }

  std::size_t count_;
  const NeighborPacks& neighbors_;
  std::size_t first_;
  const std::uint32_t* entries_;
  const std::uint16_t* gradients_;
  float gradientUnit_;
};

template <std::size_t D, class Visit>
HWY_INLINE void forEachLanes(const State& state, const Scratch& scratch, Range packs,
                             const Visit& visit) {
  for (std::size_t first = packs.begin * kPackSize; first < packs.end * kPackSize; first += kLanes)
    visit(Lanes<D>(state, scratch, first));
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// Defines the plain function `name(state, scratch, parameters)`, which runs the template of that
// name over all packs, threaded, for the state's dimensions and the best instruction set.
#ifndef SPHLAB_EXPORT_PASS
#define SPHLAB_EXPORT_PASS(name, Parameters)                                         \
  HWY_EXPORT(name##InAnyDimension);                                                  \
  void name(State& state, Scratch& scratch, Parameters parameters) {                 \
    scratch.totals.resize(state.particles.packCount());                              \
    parallelFor(state.particles.packCount(), kPacksPerBlock, [&](Range packs, int) { \
      HWY_DYNAMIC_DISPATCH(name##InAnyDimension)(state, scratch, parameters, packs); \
    });                                                                              \
  }
// Its counterpart in the code that is compiled for each instruction set. Unless it is flattened,
// GCC leaves the larger loop bodies as calls, with their sums in memory, at half the speed.
#define SPHLAB_DEFINE_PASS(name, Parameters)                                                   \
  HWY_FLATTEN void name##InAnyDimension(State& state, Scratch& scratch, Parameters parameters, \
                                        Range packs) {                                         \
    if (state.dimensions == 2) return name<2>(state, scratch, parameters, packs);              \
    name<3>(state, scratch, parameters, packs);                                                \
  }
#endif

#endif
