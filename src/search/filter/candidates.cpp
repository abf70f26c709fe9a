#include "search/filter/candidates.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/filter/candidates.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// Compares every stretch with those before it.
bool anyOverlap(const std::uint32_t* begins, const std::uint32_t* ends, std::size_t count) {
  // Places are below 2^31, and signed comparisons are the cheaper ones.
  unsigned overlaps = 0;
  for (std::size_t first = 0; first + 1 < count; first += kLanes) {
    const auto earlierBegin = hn::BitCast(kI32, hn::LoadU(kU32, begins + first));
    const auto earlierEnd = hn::BitCast(kI32, hn::LoadU(kU32, ends + first));
    for (std::size_t stretch = first + 1; stretch < count; ++stretch) {
      const auto begin = hn::Set(kI32, static_cast<std::int32_t>(begins[stretch]));
      const auto end = hn::Set(kI32, static_cast<std::int32_t>(ends[stretch]));
      overlaps |= maskBits(kI32, hn::And(begin < earlierEnd, earlierBegin < end)) &
                  firstLanes(stretch - first);
    }
  }
  return overlaps != 0;
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {

HWY_EXPORT(anyOverlap);

void Candidates::mergeOverlaps() {
  // Overlaps are rare, and among a few stretches ruling them out is much cheaper than sorting.
  constexpr std::size_t kMaxPairwise = 256;
  if (size_ <= kMaxPairwise &&
      !HWY_DYNAMIC_DISPATCH(anyOverlap)(begins_.data(), ends_.data(), size_)) {
    return;
  }

  const std::size_t count = size_;
  for (std::size_t stretch = 0; stretch < count; ++stretch) {
    sorted_[stretch] = std::uint64_t{begins_[stretch]} << 32U | ends_[stretch];
  }
  std::sort(sorted_.data(), sorted_.data() + count);
  clearStretches();
  for (std::size_t stretch = 0; stretch < count;) {
    const auto begin = static_cast<std::uint32_t>(sorted_[stretch] >> 32U);
    std::uint32_t end = begin;
    for (; stretch < count && sorted_[stretch] >> 32U <= end; ++stretch) {
      end = std::max(end, static_cast<std::uint32_t>(sorted_[stretch]));
    }
    add(begin, end);
  }
}

}  // namespace sphlab
#endif
