#include "core/key_range.h"

#include <algorithm>

#include "core/parallel.h"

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

void forEachKeyRange(std::span<const std::uint32_t> keys, std::uint32_t keyCount,
                     Array<std::uint32_t>& scratch, FunctionRef<void(const KeyRange&)> work) {
  constexpr std::size_t kMinWorkPerPart = 4096;
  const std::size_t parts = std::min(static_cast<std::size_t>(threadCount()),
                                     blockCount(keys.size() + keyCount, kMinWorkPerPart));
  resizeForOverwrite(scratch, keys.size() + parts * kMaxLanes);
  parallelFor(parts, 1, [&](Range part, int) {
    const auto low = static_cast<std::uint32_t>(keyCount * part.begin / parts);
    const auto high = static_cast<std::uint32_t>(keyCount * part.end / parts);
    const std::uint32_t before = low == 0 ? 0 : HWY_DYNAMIC_DISPATCH(countBelow)(keys, low);
    // Selecting writes whole vectors, so the parts keep their distance.
    std::uint32_t* const members = scratch.data() + before + part.begin * kMaxLanes;
    work({low,
          high,
          before,
          {members, HWY_DYNAMIC_DISPATCH(selectRange)(keys, low, high, members)}});
  });
}

}  // namespace sphlab
#endif
