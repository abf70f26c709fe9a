#include "search/filter/candidates.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/filter/candidates.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// Compares every run with those before it.
bool anyOverlap(const std::uint32_t* begins, const std::uint32_t* ends, std::size_t count) {
  // Places are below 2^31, and signed comparisons are the cheaper ones.
  unsigned overlaps = 0;
  for (std::size_t first = 0; first + 1 < count; first += kLanes) {
    const auto earlierBegin = hn::BitCast(kI32, hn::LoadU(kU32, begins + first));
    const auto earlierEnd = hn::BitCast(kI32, hn::LoadU(kU32, ends + first));
    for (std::size_t run = first + 1; run < count; ++run) {
      const auto begin = hn::Set(kI32, static_cast<std::int32_t>(begins[run]));
      const auto end = hn::Set(kI32, static_cast<std::int32_t>(ends[run]));
      overlaps |=
          maskBits(kI32, hn::And(begin < earlierEnd, earlierBegin < end)) & firstLanes(run - first);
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
  // Overlaps are rare, and among a few runs ruling them out is much cheaper than sorting.
  constexpr std::size_t kMaxPairwise = 256;
  if (size_ <= kMaxPairwise &&
      !HWY_DYNAMIC_DISPATCH(anyOverlap)(begins_.data(), ends_.data(), size_)) {
    return;
  }

  const std::size_t count = size_;
  for (std::size_t run = 0; run < count; ++run) {
    sorted_[run] = std::uint64_t{begins_[run]} << 32U | ends_[run];
  }
  std::sort(sorted_.data(), sorted_.data() + count);
  clearStretches();
  for (std::size_t run = 0; run < count;) {
    const auto begin = static_cast<std::uint32_t>(sorted_[run] >> 32U);
    std::uint32_t end = begin;
    for (; run < count && sorted_[run] >> 32U <= end; ++run) {
      end = std::max(end, static_cast<std::uint32_t>(sorted_[run]));
    }
    add(begin, end);
  }
}

}  // namespace sphlab
#endif
