#include "core/key_range.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/key_range.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

std::uint32_t countBelow(std::span<const std::uint32_t> keys, std::uint32_t limit) {
  std::size_t count = 0;
  std::size_t i = 0;
  for (; i + kLanes <= keys.size(); i += kLanes) {
    count += hn::CountTrue(kU32, hn::LoadU(kU32, &keys[i]) < hn::Set(kU32, limit));
  }
  for (; i < keys.size(); ++i) count += keys[i] < limit ? 1 : 0;
  return static_cast<std::uint32_t>(count);
}

std::uint32_t selectRange(std::span<const std::uint32_t> keys, std::uint32_t low,
                          std::uint32_t high, std::uint32_t* out) {
  std::size_t count = 0;
  std::size_t i = 0;
  Uints positions = hn::Iota(kU32, 0);
  for (; i + kLanes <= keys.size(); i += kLanes) {
    const Uints offset = hn::LoadU(kU32, &keys[i]) - hn::Set(kU32, low);
    const unsigned inside = maskBits(kU32, offset < hn::Set(kU32, high - low));
    storeKept(kU32, positions, inside, out + count);
    count += hwy::PopCount(inside);
    positions += hn::Set(kU32, kLanes);
  }
  for (; i < keys.size(); ++i) {
    if (keys[i] >= low && keys[i] < high) out[count++] = static_cast<std::uint32_t>(i);
  }
  return static_cast<std::uint32_t>(count);
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {

HWY_EXPORT(countBelow);
HWY_EXPORT(selectRange);

std::uint32_t countKeysBelow(std::span<const std::uint32_t> keys, std::uint32_t limit) {
  return HWY_DYNAMIC_DISPATCH(countBelow)(keys, limit);
}

std::uint32_t selectKeyRange(std::span<const std::uint32_t> keys, std::uint32_t low,
                             std::uint32_t high, std::uint32_t* out) {
  return HWY_DYNAMIC_DISPATCH(selectRange)(keys, low, high, out);
}

}  // namespace sphlab
#endif
