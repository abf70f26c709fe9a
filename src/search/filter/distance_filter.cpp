// Two rounds. The first keeps the candidates near a batch's bounding box, about half of them, side
// by side. The second tests each point of the batch against those, without branches.
// Each round first tests and then stores: done together, every store would wait for a test.
#include "search/filter/distance_filter.h"

#include <limits>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/filter/distance_filter.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

template <class T>
HWY_INLINE T* roomIn(Array<T>& array, std::size_t size) {
  if (HWY_UNLIKELY(size > array.size())) array.resize(std::bit_ceil(size));
  return array.data();
}

template <std::size_t D>
HWY_INLINE Floats squaredLength(const std::array<Floats, D>& offset) {
  Floats sum = offset[0] * offset[0];
  for (std::size_t axis = 1; axis < D; ++axis) sum = sum + offset[axis] * offset[axis];
  return sum;
}

template <std::size_t D>
HWY_INLINE Box boundsOfBatch(const ArrangedPoints& points, Range batch) {
  Box box;
  for (std::size_t axis = 0; axis < D; ++axis) {
    const Floats first = splat(points.axis(axis)[batch.begin]);
    Floats low = first;
    Floats high = first;
    for (std::size_t place = batch.begin; place < batch.end; place += kLanes) {
      const Floats values = hn::IfThenElse(hn::FirstN(kF32, batch.end - place),
                                           hn::LoadU(kF32, points.axis(axis) + place), first);
      low = hn::Min(low, values);
      high = hn::Max(high, values);
    }
    box.min[axis] = hn::GetLane(hn::MinOfLanes(kF32, low));
    box.max[axis] = hn::GetLane(hn::MaxOfLanes(kF32, high));
  }
  return box;
}

// The lengths of stretches cannot be predicted, so the first `Usual` vectors of each take no
// branch.
template <std::uint32_t Usual>
HWY_INLINE std::span<FilterScratch::Stretch> cutIntoVectors(FilterScratch& scratch) {
  constexpr std::uint32_t kWidth = kLanes;
  constexpr std::uint32_t kAllLanes = (1U << kWidth) - 1;
  const Candidates& candidates = scratch.candidates;
  FilterScratch::Stretch* const first =
      roomIn(scratch.stretches, candidates.candidateCount() / kWidth + candidates.size() + Usual);
  FilterScratch::Stretch* next = first;
  for (std::size_t stretch = 0, stretchCount = candidates.size(); stretch < stretchCount;
       ++stretch) {
    const std::uint32_t begin = candidates.begin(stretch);
    const std::uint32_t length = candidates.end(stretch) - begin;
    const std::uint32_t vectors = (length + kWidth - 1) / kWidth;
    for (std::uint32_t k = 0; k < Usual; ++k) next[k] = {begin + k * kWidth, kAllLanes};
    for (std::uint32_t k = Usual; k < vectors; ++k) next[k] = {begin + k * kWidth, kAllLanes};
    next[vectors - 1].lanes = kAllLanes >> (vectors * kWidth - length);
    next += vectors;
  }
  return {first, next};
}

// First round, on the scratch's candidates: returns how many candidates are near. No point in the
// box is nearer to a candidate than the box itself, also in floats.
template <std::size_t D>
HWY_INLINE std::size_t gatherNear(const ArrangedPoints& points, const Box& box, float radius,
                                  FilterScratch& scratch) {
  const Candidates& candidates = scratch.candidates;
  const std::size_t room = candidates.candidateCount() + kLanes;
  const auto source = perAxis<D>([&](std::size_t axis) { return points.axis(axis); });
  const auto near =
      perAxis<D>([&](std::size_t axis) { return roomIn(scratch.nearAxes[axis], room); });
  const auto low = perAxis<D>([&](std::size_t axis) HWY_ATTR { return splat(box.min[axis]); });
  const auto high = perAxis<D>([&](std::size_t axis) HWY_ATTR { return splat(box.max[axis]); });
  const std::uint32_t* const indices = points.indices();
  std::uint32_t* const nearIndices = roomIn(scratch.nearIndices, room);
  const Floats radiusSquared = splat(radius * radius);

  const auto nearLanes = [&](const std::array<Floats, D>& position) HWY_ATTR {
    const auto offset = perAxis<D>([&](std::size_t axis) HWY_ATTR {
      return position[axis] - hn::Clamp(position[axis], low[axis], high[axis]);
    });
    return maskBits(kF32, squaredLength(offset) < radiusSquared);
  };
  const auto positionsAt = [&](std::size_t place) HWY_ATTR {
    return perAxis<D>([&](std::size_t axis)
                          HWY_ATTR { return hn::LoadU(kF32, source[axis] + place); });
  };
  std::size_t count = 0;
  const auto keep = [&](const std::array<Floats, D>& position, Uints index,
                        unsigned lanes) HWY_ATTR {
    const std::size_t first = std::exchange(count, count + hwy::PopCount(lanes));
    for (std::size_t axis = 0; axis < D; ++axis)
      storeKept(kF32, position[axis], lanes, near[axis] + first);
    storeKept(kU32, index, lanes, nearIndices + first);
  };

  constexpr std::uint32_t kVectorsOfARow = kLanes == 16 ? 3 : 5;
  const auto stretches =
      candidates.areLong() ? cutIntoVectors<kVectorsOfARow>(scratch) : cutIntoVectors<1>(scratch);
  for (auto& [place, lanes] : stretches) lanes &= nearLanes(positionsAt(place));
  for (const auto [place, lanes] : stretches)
    keep(positionsAt(place), hn::LoadU(kU32, indices + place), lanes);
  const std::span<const Point* const> loose = candidates.loose();
  for (std::size_t k = 0; k < loose.size(); k += kLanes) {
    const auto record = loadTransposed(
        kF32, [&](std::size_t lane) { return loose[HWY_MIN(k + lane, loose.size() - 1)]->data(); });
    const auto position = perAxis<D>([&](std::size_t axis) HWY_ATTR { return record[axis]; });
    keep(position, hn::BitCast(kU32, record[3]),
         nearLanes(position) & firstLanes(loose.size() - k));
  }
  hn::StoreU(splat(std::numeric_limits<float>::infinity()), kF32,
             near[0] + count);  // Fills the last vector.
  return count;
}

// Second round. False when the lists overflow.
template <std::size_t D>
HWY_INLINE bool listBatch(const ArrangedPoints& points, Range batch, std::size_t nearCount,
                          float radius, FilterScratch& scratch) {
  const auto own = perAxis<D>([&](std::size_t axis) { return points.axis(axis); });
  const auto near = perAxis<D>([&](std::size_t axis) { return scratch.nearAxes[axis].data(); });
  const std::uint32_t* const indices = points.indices();
  const std::uint32_t* const nearIndices = scratch.nearIndices.data();
  const Floats radiusSquared = splat(radius * radius);

  const std::size_t rowLength = blockCount(nearCount, kLanes);
  std::uint16_t* const bits = roomIn(scratch.hits, rowLength * ArrangedPoints::kMaxGroup);
  for (std::size_t k = 0; k < nearCount; k += kLanes) {
    const auto position =
        perAxis<D>([&](std::size_t axis) HWY_ATTR { return hn::Load(kF32, near[axis] + k); });
    const Uints others = hn::Load(kU32, nearIndices + k);
    std::uint16_t* row = bits;
    for (std::size_t place = batch.begin; place < batch.end; ++place, row += rowLength) {
      const auto offset = perAxis<D>(
          [&](std::size_t axis) HWY_ATTR { return splat(own[axis][place]) - position[axis]; });
      const auto isSelf = hn::RebindMask(kF32, others == hn::Set(kU32, indices[place]));
      row[k / kLanes] = maskBits(kF32, hn::AndNot(isSelf, squaredLength(offset) < radiusSquared));
    }
  }

  NeighborLists::Writer writer = scratch.writer;  // A copy can stay in registers.
  const std::uint16_t* row = bits;
  for (std::size_t place = batch.begin; place < batch.end; ++place, row += rowLength) {
    std::uint32_t* const list = writer.open(nearCount + kMaxLanes);
    if (list == nullptr) return false;
    // Long lists come from memory, which is too slow to wait for.
    for (std::size_t line = 0; line < D - 1; ++line) hwy::Prefetch(list + 512 + 16 * line);
    std::size_t count = 0;
    for (std::size_t k = 0; k < nearCount; k += kLanes) {
      const unsigned lanes = row[k / kLanes];
      storeKept(kU32, hn::Load(kU32, nearIndices + k), lanes, list + count);
      count += hwy::PopCount(lanes);
    }
    writer.close(indices[place], count);
  }
  scratch.writer = writer;
  return true;
}

// Batches move along the rows, so the ends of their stretches are new to the cache.
template <std::size_t D>
HWY_INLINE void prefetchEnds(const ArrangedPoints& points, const Candidates& candidates) {
  for (std::size_t stretch = 0; stretch < candidates.size(); ++stretch) {
    const std::size_t end = candidates.end(stretch);
    for (std::size_t axis = 0; axis < D; ++axis) hwy::Prefetch(points.axis(axis) + end + kMaxLanes);
    hwy::Prefetch(points.indices() + end + kMaxLanes);
  }
}

template <std::size_t D>
void listBlock(const SearchMethod& method, Range block, float radius, FilterScratch& scratch,
               const std::atomic<bool>& cancel) {
  const ArrangedPoints& points = method.points();
  // A larger batch shares the cost of its look-up, but each point meets more candidates.
  constexpr std::size_t kLeastBatch = D == 2 ? 13 : kLanes > 8 ? 9 : 5;
  Range next{block.begin, block.begin};
  Box box;
  const auto proposeNext = [&]() HWY_ATTR {
    next = {next.end, HWY_MIN(points.batchEnd(next.end, kLeastBatch), block.end)};
    box = boundsOfBatch<D>(points, next);
    scratch.candidates.clear();
    method.propose(reachOf(box, radius, D), scratch.candidates);
    if (D == 3 && scratch.candidates.areLong()) prefetchEnds<D>(points, scratch.candidates);
  };
  // The next batch is looked up between the rounds, which hides the latency of both.
  for (proposeNext(); !cancel.load(std::memory_order_relaxed);) {
    const Range batch = next;
    const std::size_t nearCount = gatherNear<D>(points, box, radius, scratch);
    if (batch.end < block.end) proposeNext();
    if (!listBatch<D>(points, batch, nearCount, radius, scratch) || batch.end == block.end) return;
  }
}

void listAny(const SearchMethod& method, Range block, float radius, FilterScratch& scratch,
             const std::atomic<bool>& cancel) {
  const auto list = method.points().dimensions() == 2 ? listBlock<2> : listBlock<3>;
  list(method, block, radius, scratch, cancel);
}

// For a box of one point the first round is already the exact test.
std::size_t gatherAround(const ArrangedPoints& points, const Point& center, float radius,
                         FilterScratch& scratch) {
  return points.dimensions() == 3 ? gatherNear<3>(points, {center, center}, radius, scratch)
                                  : gatherNear<2>(points, {center, center}, radius, scratch);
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

void listNeighbors(const ArrangedPoints& points, const Shortlists& shortlists, Range block,
                   float radius, FilterScratch& scratch) {
  for (std::size_t place = block.begin; place < block.end; ++place) {
    const std::uint32_t first = shortlists.starts[place];
    scratch.candidates.clear();
    scratch.candidates.addLoose(
        shortlists.records,
        shortlists.entries.subspan(first, shortlists.starts[place + 1] - first));
    const std::size_t count =
        HWY_DYNAMIC_DISPATCH(gatherAround)(points, points.at(place), radius, scratch);
    std::uint32_t* const list = scratch.writer.open(count);
    if (list == nullptr) return;
    const std::uint32_t self = points.indices()[place];
    scratch.writer.close(self, std::remove_copy(scratch.nearIndices.data(),
                                                scratch.nearIndices.data() + count, list, self) -
                                   list);
  }
}

std::span<const std::uint32_t> pointsWithin(const SearchMethod& method, Point center, float radius,
                                            FilterScratch& scratch) {
  const ArrangedPoints& points = method.points();
  if (points.dimensions() == 2) center[2] = 0;
  scratch.candidates.clear();
  method.propose(reachOf({center, center}, radius, points.dimensions()), scratch.candidates);
  const std::size_t count = HWY_DYNAMIC_DISPATCH(gatherAround)(points, center, radius, scratch);
  return {scratch.nearIndices.data(), count};
}

}  // namespace sphlab
#endif
