#include "search/filter/candidates.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/filter/candidates.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// Compares every stretch with those before it.
bool anyOverlap(std::span<const Candidates::Stretch> stretches) {
  const std::size_t count = stretches.size();
  // Places are below 2^31, and signed comparisons are the cheaper ones.
  unsigned overlaps = 0;
  for (std::size_t first = 0; first + 1 < count; first += kLanes) {
    Uints begins;
    Uints ends;
    hn::LoadInterleaved2(kU32, &stretches[first].begin, begins, ends);
    const auto earlierBegin = hn::BitCast(kI32, begins);
    const auto earlierEnd = hn::BitCast(kI32, ends);
    for (std::size_t stretch = first + 1; stretch < count; ++stretch) {
      const auto begin = hn::Set(kI32, static_cast<std::int32_t>(stretches[stretch].begin));
      const auto end = hn::Set(kI32, static_cast<std::int32_t>(stretches[stretch].end));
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
  if (size_ <= kMaxPairwise && !HWY_DYNAMIC_DISPATCH(anyOverlap)(stretches())) return;

  const std::span<Stretch> sorted(stretches_.data(), size_);
  std::ranges::sort(sorted, {}, &Stretch::begin);
  clearStretches();
  // What is added never overtakes what is read.
  for (auto next = sorted.begin(); next != sorted.end();) {
    Stretch joined = *next;
    for (; next != sorted.end() && next->begin <= joined.end; ++next)
      joined.end = std::max(joined.end, next->end);
    add(joined.begin, joined.end);
  }
}

}  // namespace sphlab
#endif
