// The few vector operations that Highway lacks. Like every -inl.h file, this one is compiled once
// for each instruction set, hence the toggling guard.
#if defined(SPHLAB_CORE_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SPHLAB_CORE_SIMD_INL_H
#undef SPHLAB_CORE_SIMD_INL_H
#else
#define SPHLAB_CORE_SIMD_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>

#include "core/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, kMaxLanes> kF32;
inline constexpr hn::CappedTag<std::uint32_t, kMaxLanes> kU32;
inline constexpr hn::RebindToSigned<decltype(kU32)> kI32;
inline constexpr hn::Rebind<std::uint16_t, decltype(kU32)> kU16;
inline constexpr std::size_t kLanes = hn::MaxLanes(kF32);
using Floats = hn::Vec<decltype(kF32)>;
using Uints = hn::Vec<decltype(kU32)>;

HWY_INLINE Floats splat(float value) {
  return hn::Set(kF32, value);
}

// {valueOf(0), ..., valueOf(D - 1)}. A lambda that handles vectors must be marked HWY_ATTR.
template <std::size_t D, class ValueOf>
HWY_INLINE auto perAxis(const ValueOf& valueOf) {
  if constexpr (D == 2) {
    return std::array{valueOf(0), valueOf(1)};
  } else {
    return std::array{valueOf(0), valueOf(1), valueOf(2)};
  }
}

// Bit i is set where lane i is true.
template <class Tag>
HWY_INLINE unsigned maskBits(Tag tag, hn::Mask<Tag> mask) {
#if HWY_TARGET == HWY_AVX3
  (void)tag;
  return mask.raw;
#else
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return bytes[0];
#endif
}

// The bits of those lanes that lie before the end of a loop with `remaining` items to go.
HWY_INLINE unsigned firstLanes(std::size_t remaining) {
  return (1U << HWY_MIN(remaining, kLanes)) - 1;
}

#if HWY_TARGET == HWY_AVX3

// Stores the lanes chosen by `bits` side by side. Writes a whole vector whatever their number.
template <class Tag>
HWY_INLINE void storeKept(Tag tag, hn::Vec<Tag> values, unsigned bits, hn::TFromD<Tag>* out) {
  // Compressing straight into memory is very slow on AMD.
  const auto kept = _mm512_mask_compress_epi32(
      hn::BitCast(kU32, values).raw, static_cast<__mmask16>(bits), hn::BitCast(kU32, values).raw);
  hn::StoreU(hn::BitCast(tag, Uints{kept}), tag, out);
}

#else

// For each mask, the numbers of its set lanes. Highway 1.0's own CompressStore copies its table on
// every call under GCC, which makes it 11 times slower than this.
alignas(64) inline constexpr auto kSetLanes = [] {
  std::array<std::array<std::int32_t, kLanes>, std::size_t{1} << kLanes> table{};
  for (std::size_t bits = 0; bits < table.size(); ++bits) {
    for (std::size_t lane = 0, kept = 0; lane < kLanes; ++lane) {
      if ((bits >> lane & 1U) != 0) table[bits][kept++] = static_cast<std::int32_t>(lane);
    }
  }
  return table;
}();

template <class Tag>
HWY_INLINE void storeKept(Tag tag, hn::Vec<Tag> values, unsigned bits, hn::TFromD<Tag>* out) {
#if HWY_TARGET == HWY_AVX2
  // At four bits a number, the table takes an eighth of the room in the cache.
  static constexpr auto kPacked = [] {
    std::array<std::int32_t, kSetLanes.size()> table{};
    for (std::size_t k = 0; k < table.size() * kLanes; ++k)
      table[k / kLanes] |= kSetLanes[k / kLanes][k % kLanes] << k % kLanes * 4;
    return table;
  }();
  const auto numbers = hn::Set(kI32, kPacked[bits]) >> hn::ShiftLeft<2>(hn::Iota(kI32, 0));
  const hn::Indices256<hn::TFromD<Tag> > lanes{numbers.raw};  // Their higher bits are ignored.
  asm("" : "+x"(values.raw));  // On AMD, a permutation that reads memory takes 3 cycles, not 2.
#else
  const auto lanes = hn::SetTableIndices(tag, kSetLanes[bits].data());
#endif
  hn::StoreU(hn::TableLookupLanes(values, lanes), tag, out);
}

#endif

#if HWY_TARGET == HWY_SCALAR

template <class Tag, class Address>
HWY_INLINE std::array<hn::Vec<Tag>, 4> loadTransposed(Tag tag, const Address& addressOf) {
  const auto* row = addressOf(0);
  return {hn::Set(tag, row[0]), hn::Set(tag, row[1]), hn::Set(tag, row[2]), hn::Set(tag, row[3])};
}

struct ScaledSums {
  template <class Address>
  HWY_INLINE void add(const Address& addressOf, Floats factors) {
    for (std::size_t k = 0; k < 4; ++k)
      sums[k] = hn::MulAdd(splat(addressOf(0)[k]), factors, sums[k]);
  }
  HWY_INLINE std::array<Floats, 4> transposed() const { return sums; }

  std::array<Floats, 4> sums;
};

#else

// Transposes the 4 x 4 matrix in each 128-bit block.
template <class Tag, class V = hn::Vec<Tag> >
HWY_INLINE std::array<V, 4> transposeBlocks(Tag tag, V a, V b, V c, V d) {
  const V acLow = hn::InterleaveLower(tag, a, c);
  const V acHigh = hn::InterleaveUpper(tag, a, c);
  const V bdLow = hn::InterleaveLower(tag, b, d);
  const V bdHigh = hn::InterleaveUpper(tag, b, d);
  return {hn::InterleaveLower(tag, acLow, bdLow), hn::InterleaveUpper(tag, acLow, bdLow),
          hn::InterleaveLower(tag, acHigh, bdHigh), hn::InterleaveUpper(tag, acHigh, bdHigh)};
}

template <class Tag, class Address>
HWY_INLINE hn::Vec<Tag> loadBlocks(Tag tag, const Address& addressOf, std::size_t lane) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::LoadU(tag, addressOf(lane));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, loadBlocks(half, addressOf, lane + hn::MaxLanes(half)),
                       loadBlocks(half, addressOf, lane));
  }
}

// Lane i of result k is addressOf(i)[k]. This is about three times as fast as hardware gathers.
template <class Tag, class Address>
HWY_INLINE std::array<hn::Vec<Tag>, 4> loadTransposed(Tag tag, const Address& addressOf) {
  return transposeBlocks(tag, loadBlocks(tag, addressOf, 0), loadBlocks(tag, addressOf, 1),
                         loadBlocks(tag, addressOf, 2), loadBlocks(tag, addressOf, 3));
}

// Adds up loadTransposed(addressOf) times `factors`, but transposes only the result.
struct ScaledSums {
  template <class Address>
  HWY_INLINE void add(const Address& addressOf, Floats factors) {
    a = hn::MulAdd(loadBlocks(kF32, addressOf, 0), hn::Broadcast<0>(factors), a);
    b = hn::MulAdd(loadBlocks(kF32, addressOf, 1), hn::Broadcast<1>(factors), b);
    c = hn::MulAdd(loadBlocks(kF32, addressOf, 2), hn::Broadcast<2>(factors), c);
    d = hn::MulAdd(loadBlocks(kF32, addressOf, 3), hn::Broadcast<3>(factors), d);
  }
  HWY_INLINE std::array<Floats, 4> transposed() const { return transposeBlocks(kF32, a, b, c, d); }

  Floats a, b, c, d;
};

#endif

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
