// Two rounds. The first keeps the candidates near the group's bounding box, about half of them,
// side by side. The second tests each point of the group against those, without branches.
#include "search/distance_filter.h"

#include <limits>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/distance_filter.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

constexpr float kFarAway = std::numeric_limits<float>::infinity();

template <std::size_t D>
HWY_INLINE Floats squaredLength(const std::array<Floats, D>& offset) {
  Floats sum = offset[0] * offset[0];
  for (std::size_t axis = 1; axis < D; ++axis) sum = sum + offset[axis] * offset[axis];
  return sum;
}

// First round: returns how many candidates are near. No point in the box is nearer to a candidate
// than the box itself, also in floats.
template <std::size_t D>
HWY_INLINE std::size_t gatherNear(const SearchMethod& method, const ArrangedPoints& points,
                                  const Box& box, float radius, FilterScratch& scratch) {
  Runs& runs = scratch.runs;
  runs.clear();
  method.propose(reachOf(box, radius, D), runs);
  if (runs.candidateCount() + kLanes > scratch.nearIndices.size()) {
    scratch.reserve(std::bit_ceil(runs.candidateCount() + kLanes));
  }

  const auto source = perAxis<D>([&](std::size_t axis) { return points.axis(axis); });
  const auto near = perAxis<D>([&](std::size_t axis) { return scratch.nearAxes[axis].data(); });
  const auto low = perAxis<D>([&](std::size_t axis) HWY_ATTR { return splat(box.min[axis]); });
  const auto high = perAxis<D>([&](std::size_t axis) HWY_ATTR { return splat(box.max[axis]); });
  const std::uint32_t* const indices = points.indices();
  std::uint32_t* const nearIndices = scratch.nearIndices.data();
  const Floats radiusSquared = splat(radius * radius);

  std::size_t count = 0;
  const auto keepNear = [&](const std::array<Floats, D>& position, Uints index,
                            std::size_t remaining) HWY_ATTR {
    const auto offset = perAxis<D>([&](std::size_t axis) HWY_ATTR {
      return position[axis] - hn::Clamp(position[axis], low[axis], high[axis]);
    });
    const unsigned keep =
        maskBits(kF32, squaredLength(offset) < radiusSquared) & firstLanes(remaining);
    for (std::size_t axis = 0; axis < D; ++axis) {
      storeKept(kF32, position[axis], keep, near[axis] + count);
    }
    storeKept(kU32, index, keep, nearIndices + count);
    count += hwy::PopCount(keep);
  };

  for (std::size_t run = 0, runCount = runs.size(); run < runCount; ++run) {
    for (std::size_t place = runs.begin(run), end = runs.end(run); place < end; place += kLanes) {
      keepNear(perAxis<D>([&](std::size_t axis)
                              HWY_ATTR { return hn::LoadU(kF32, source[axis] + place); }),
               hn::LoadU(kU32, indices + place), end - place);
    }
  }
  const std::span<const Point* const> loose = runs.loose();
  for (std::size_t k = 0; k < loose.size(); k += kLanes) {
    const auto record = loadTransposed(
        kF32, [&](std::size_t lane) { return loose[HWY_MIN(k + lane, loose.size() - 1)]->data(); });
    keepNear(perAxis<D>([&](std::size_t axis) HWY_ATTR { return record[axis]; }),
             hn::BitCast(kU32, record[3]), loose.size() - k);
  }
  hn::StoreU(splat(kFarAway), kF32, near[0] + count);  // Fills the last vector.
  return count;
}

// Second round, for one point: returns the length of its list.
template <std::size_t D>
HWY_INLINE std::size_t keepNeighbors(const std::array<Floats, D>& center, Floats radiusSquared,
                                     const std::array<float*, D>& near,
                                     const std::uint32_t* nearIndices, std::size_t nearCount,
                                     std::uint32_t* list) {
  std::size_t count = 0;
  for (std::size_t k = 0; k < nearCount; k += kLanes) {
    const auto offset = perAxis<D>(
        [&](std::size_t axis) HWY_ATTR { return center[axis] - hn::Load(kF32, near[axis] + k); });
    const unsigned keep = maskBits(kF32, squaredLength(offset) < radiusSquared);
    storeKept(kU32, hn::Load(kU32, nearIndices + k), keep, list + count);
    count += hwy::PopCount(keep);
  }
  return count;
}

// Where a point that must be among the near ones is.
HWY_INLINE std::size_t findNear(std::uint32_t index, const std::uint32_t* nearIndices) {
  for (std::size_t k = 0;; k += kLanes) {
    const unsigned found = maskBits(kU32, hn::Load(kU32, nearIndices + k) == hn::Set(kU32, index));
    if (found != 0) return k + static_cast<std::size_t>(std::countr_zero(found));
  }
}

// False when the lists overflow.
template <std::size_t D>
HWY_INLINE bool listGroup(const SearchMethod& method, const ArrangedPoints& points, Range group,
                          float radius, FilterScratch& scratch) {
  const std::size_t nearCount =
      gatherNear<D>(method, points, points.boundsOf<D>(group.begin, group.end), radius, scratch);
  scratch.candidates += (group.end - group.begin) * (scratch.runs.candidateCount() - 1);

  const auto near = perAxis<D>([&](std::size_t axis) { return scratch.nearAxes[axis].data(); });
  const std::uint32_t* const nearIndices = scratch.nearIndices.data();
  const Floats radiusSquared = splat(radius * radius);

  // The group's own points are all near, and still side by side.
  const std::size_t first = findNear(points.indices()[group.begin], nearIndices);
  for (std::size_t self = first; self < first + group.end - group.begin; ++self) {
    std::uint32_t* const list = scratch.writer.open(nearCount + kMaxLanes);
    if (list == nullptr) return false;
    const auto center =
        perAxis<D>([&](std::size_t axis) HWY_ATTR { return splat(near[axis][self]); });
    // Moving the point away keeps it out of its own list, at no cost in the loop.
    const float x = std::exchange(near[0][self], kFarAway);
    scratch.writer.close(nearIndices[self],
                         keepNeighbors(center, radiusSquared, near, nearIndices, nearCount, list));
    near[0][self] = x;
  }
  return true;
}

template <std::size_t D>
void listBlock(const SearchMethod& method, Range block, float radius, FilterScratch& scratch,
               const std::atomic<bool>& cancel) {
  const ArrangedPoints& points = method.points();
  for (std::size_t begin = block.begin; begin < block.end;) {
    const std::size_t end = points.groupEnd(static_cast<std::uint32_t>(begin));
    if (cancel.load(std::memory_order_relaxed)) return;
    if (!listGroup<D>(method, points, {begin, end}, radius, scratch)) return;
    begin = end;
  }
}

void listAny(const SearchMethod& method, Range block, float radius, FilterScratch& scratch,
             const std::atomic<bool>& cancel) {
  const auto list = method.points().dimensions() == 2 ? listBlock<2> : listBlock<3>;
  list(method, block, radius, scratch, cancel);
}

// For a box of one point the first round is already the exact test.
std::size_t gatherAround(const SearchMethod& method, const Point& center, float radius,
                         FilterScratch& scratch) {
  const ArrangedPoints& points = method.points();
  if (points.dimensions() == 3) {
    return gatherNear<3>(method, points, {center, center}, radius, scratch);
  }
  const Point inPlane{center[0], center[1], 0, 0};
  return gatherNear<2>(method, points, {inPlane, inPlane}, radius, scratch);
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {

HWY_EXPORT(listAny);
HWY_EXPORT(gatherAround);

void listNeighbors(const SearchMethod& method, Range block, float radius, FilterScratch& scratch,
                   const std::atomic<bool>& cancel) {
  HWY_DYNAMIC_DISPATCH(listAny)(method, block, radius, scratch, cancel);
}

std::span<const std::uint32_t> pointsWithin(const SearchMethod& method, const Point& center,
                                            float radius, FilterScratch& scratch) {
  const std::size_t count = HWY_DYNAMIC_DISPATCH(gatherAround)(method, center, radius, scratch);
  return {scratch.nearIndices.data(), count};
}

}  // namespace sphlab
#endif
