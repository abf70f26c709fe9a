// Two rounds. The first keeps the candidates near a batch's bounding box, about half of them, side
// by side. The second tests each center of the batch against those, without branches.
// Each round first tests and then stores: done together, every store would wait for a test.
#include "search/filter/distance_filter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/filter/distance_filter.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "search/filter/list_writing-inl.h"
#include "search/filter/short_test-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// Where `index` is among the near candidates. It must be there.
HWY_INLINE std::size_t findAmong(const std::uint32_t* nearIndices, std::uint32_t index) {
  for (std::size_t k = 0;; k += kLanes) {
    const unsigned lanes = maskBits(kU32, hn::Load(kU32, nearIndices + k) == hn::Set(kU32, index));
    if (lanes != 0) return k + static_cast<std::size_t>(std::countr_zero(lanes));
  }
}

HWY_INLINE void lookUpRadii(const OwnRadius* radii, std::size_t nearCount, FilterScratch& scratch) {
  float* const limits = roomIn(scratch.nearLimits, nearCount + kLanes);
  std::uint32_t* const names = roomIn(scratch.nearNames, nearCount + kLanes);
  const std::uint32_t* const indices = scratch.near.indices();
  for (std::size_t k = 0; k < nearCount; ++k) {
    const OwnRadius own = radii[indices[k]];
    limits[k] = own.limit;
    names[k] = own.name;
  }
}

// Second round. False when the lists overflow.
template <std::size_t D, bool OwnRadii>
HWY_NOINLINE bool listBatch(const ListQuery& query, const FilterScratch::Batch& batch,
                            std::size_t nearCount, FilterScratch& scratch) {
  if constexpr (OwnRadii) lookUpRadii(query.pointRadii, nearCount, scratch);
  const Range places = batch.places;
  const std::span centers(query.centers.indices() + places.begin, places.end - places.begin);
  const HitRows hits(nearCount, scratch);
  if (OwnRadii || !testInShorts<D>(query, batch, scratch, hits))
    testInFloats<D, OwnRadii>(query, places, scratch, hits);

  const std::uint32_t* const nearIndices = scratch.near.indices();
  const std::uint32_t* const names = OwnRadii ? scratch.nearNames.data() : nearIndices;
  // No point is its own neighbor. Those of a batch nearly always follow each other among the near.
  if (query.isOfOwnPoints()) {
    std::size_t self = findAmong(nearIndices, centers[0]);
    for (std::size_t center = 0; center < centers.size(); ++center, ++self) {
      if (HWY_UNLIKELY(nearIndices[self] != centers[center]))
        self = findAmong(nearIndices, centers[center]);
      *hits.at(center, self / kLanes) ^= 1U << self % kLanes;
    }
  }
  return writeLists(centers, hits, names, scratch);
}

// Makes the near candidates, but for `skipped`, the list of `center`. False when the lists
// overflow.
HWY_INLINE bool listAllNear(std::uint32_t center, std::uint32_t skipped, std::size_t nearCount,
                            FilterScratch& scratch) {
  const std::uint32_t* const nearIndices = scratch.near.indices();
  std::uint32_t* const list = scratch.writer.open(nearCount + kMaxLanes);
  if (list == nullptr) return false;
  std::size_t count = 0;
  for (std::size_t k = 0; k < nearCount; k += kLanes) {
    const Uints some = hn::Load(kU32, nearIndices + k);
    const unsigned lanes =
        ~maskBits(kU32, some == hn::Set(kU32, skipped)) & firstLanes(nearCount - k);
    storeKept(kU32, some, lanes, list + count);
    count += hwy::PopCount(lanes);
  }
  scratch.writer.close(center, list + count);
  return true;
}

template <std::size_t D>
HWY_INLINE void findBounds(const ArrangedPoints& points, Range batch, Box& box) {
  const std::size_t size = batch.end - batch.begin;
  if (size == 1) {
    box.min = box.max = points.at(batch.begin);
    return;
  }
  const auto sizes = hn::Set(kI32, static_cast<std::int32_t>(size));
  box = {};
  for (std::size_t axis = 0; axis < D; ++axis) {
    const float* const values = points.axis(axis) + batch.begin;
    const Floats first = splat(values[0]);
    Floats low = first;
    Floats high = first;
    const auto include = [&](std::size_t k) HWY_ATTR {
      const auto isInBatch =
          hn::RebindMask(kF32, hn::Iota(kI32, static_cast<std::int32_t>(k)) < sizes);
      const Floats some = hn::IfThenElse(isInBatch, hn::LoadU(kF32, values + k), first);
      low = hn::Min(low, some);
      high = hn::Max(high, some);
    };
    // The usual batch takes no branch.
    for (std::size_t k = 0; k < kMaxLanes; k += kLanes) include(k);
    for (std::size_t k = kMaxLanes; k < size; k += kLanes) include(k);
    box.min[axis] = hn::GetLane(hn::MinOfLanes(kF32, low));
    box.max[axis] = hn::GetLane(hn::MaxOfLanes(kF32, high));
  }
}

template <std::size_t D>
HWY_INLINE std::span<const FilterScratch::Batch> cutIntoBatches(const ArrangedPoints& centers,
                                                                Range block,
                                                                FilterScratch& scratch) {
  // A larger batch shares the cost of its look-up, but each center meets more candidates.
  constexpr std::size_t kLeast = D == 2 ? 13 : 12;
  FilterScratch::Batch* const first = roomIn(scratch.batches, block.end - block.begin);
  FilterScratch::Batch* next = first;
  for (std::size_t place = block.begin; place < block.end; ++next) {
    next->places = {place, std::min(centers.batchEnd(place, kLeast), block.end)};
    findBounds<D>(centers, next->places, next->box);
    place = next->places.end;
  }
  return {first, next};
}

// Batches move along the rows, so the ends of their stretches are new to the cache.
template <std::size_t D>
HWY_INLINE void prefetchEnds(const ArrangedPoints& points, const Candidates& candidates) {
  for (const Candidates::Stretch& stretch : candidates.stretches()) {
    const std::size_t ahead = stretch.end + kMaxLanes;
    for (std::size_t axis = 0; axis < D; ++axis) hwy::Prefetch(points.axis(axis) + ahead);
    hwy::Prefetch(points.indices() + ahead);
  }
}

template <std::size_t D>
void listBlock(const ListQuery& query, Range block, FilterScratch& scratch,
               const std::atomic<bool>& cancel) {
  const ArrangedPoints& points = query.method.points();
  const bool hasOwnRadii = query.pointRadii != nullptr;
  const auto secondRound = hasOwnRadii ? listBatch<D, true> : listBatch<D, false>;
  const auto propose = [&](const Box& box) HWY_ATTR {
    scratch.candidates.clear();
    query.method.propose(reachOf(box, query.radius, D), scratch.candidates);
    if (D == 3 && scratch.candidates.areLong()) prefetchEnds<D>(points, scratch.candidates);
  };

  const auto batches = cutIntoBatches<D>(query.centers, block, scratch);
  propose(batches.front().box);
  for (std::size_t k = 0; k < batches.size() && !cancel.load(std::memory_order_relaxed); ++k) {
    const auto& [places, box] = batches[k];
    const bool takesOneRound = places.end - places.begin == 1 && !hasOwnRadii;
    std::size_t nearCount = 0;
    if (!takesOneRound) {
      nearCount = gatherAroundBox<D>(points, box, query.radius, scratch);
    } else if (scratch.candidates.candidateCount() > (query.isOfOwnPoints() ? 1 : 0)) {
      nearCount = gatherAroundPoint<D>(points, box.min, query.radius, scratch);
    }
    // The next batch is looked up between the rounds, which hides the latency of both.
    if (k + 1 < batches.size()) propose(batches[k + 1].box);
    const std::uint32_t center = query.centers.indices()[places.begin];
    const std::uint32_t skipped = query.isOfOwnPoints() ? center : kNoPoint;
    const bool fits = takesOneRound ? listAllNear(center, skipped, nearCount, scratch)
                                    : secondRound(query, batches[k], nearCount, scratch);
    if (!fits) return;
  }
}

void listAny(const ListQuery& query, Range block, FilterScratch& scratch,
             const std::atomic<bool>& cancel) {
  const auto list = query.centers.dimensions() == 2 ? listBlock<2> : listBlock<3>;
  list(query, block, scratch, cancel);
}

void visitAny(const ListQuery& query, Range block, FilterScratch& scratch, BatchVisitor visit) {
  const int dimensions = query.centers.dimensions();
  const auto gather = dimensions == 2 ? gatherAroundBox<2> : gatherAroundBox<3>;
  const auto batches = dimensions == 2 ? cutIntoBatches<2>(query.centers, block, scratch)
                                       : cutIntoBatches<3>(query.centers, block, scratch);
  for (const auto& [places, box] : batches) {
    scratch.candidates.clear();
    query.method.propose(reachOf(box, query.radius, dimensions), scratch.candidates);
    const std::size_t nearCount = gather(query.method.points(), box, query.radius, scratch);
    visit({query.centers, places, scratch.near, nearCount});
  }
}

std::size_t gatherAround(const ArrangedPoints& points, const Point& center, float radius,
                         FilterScratch& scratch) {
  const auto gather = points.dimensions() == 2 ? gatherAroundPoint<2> : gatherAroundPoint<3>;
  return gather(points, center, radius, scratch);
}

void listShortlisted(const ArrangedPoints& points, const Shortlists& shortlists, Range block,
                     float radius, FilterScratch& scratch) {
  for (std::size_t place = block.begin; place < block.end; ++place) {
    const std::uint32_t first = shortlists.starts[place];
    scratch.candidates.clear();
    scratch.candidates.addLoose(
        shortlists.records,
        shortlists.entries.subspan(first, shortlists.starts[place + 1] - first));
    const std::size_t nearCount = gatherAround(points, points.at(place), radius, scratch);
    const std::uint32_t self = points.indices()[place];
    if (!listAllNear(self, self, nearCount, scratch)) return;
  }
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {

HWY_EXPORT(listAny);
HWY_EXPORT(listShortlisted);
HWY_EXPORT(visitAny);
HWY_EXPORT(gatherAround);

void listNeighbors(const ListQuery& query, Range block, FilterScratch& scratch,
                   const std::atomic<bool>& cancel) {
  HWY_DYNAMIC_DISPATCH(listAny)(query, block, scratch, cancel);
}

void listNeighbors(const ArrangedPoints& points, const Shortlists& shortlists, Range block,
                   float radius, FilterScratch& scratch) {
  HWY_DYNAMIC_DISPATCH(listShortlisted)(points, shortlists, block, radius, scratch);
}

void visitBatches(const ListQuery& query, Range block, FilterScratch& scratch, BatchVisitor visit) {
  HWY_DYNAMIC_DISPATCH(visitAny)(query, block, scratch, visit);
}

std::span<const std::uint32_t> pointsWithin(const SearchMethod& method, Point center, float radius,
                                            FilterScratch& scratch) {
  const ArrangedPoints& points = method.points();
  if (points.dimensions() == 2) center[2] = 0;
  scratch.candidates.clear();
  method.propose(reachOf({center, center}, radius, points.dimensions()), scratch.candidates);
  const std::size_t count = HWY_DYNAMIC_DISPATCH(gatherAround)(points, center, radius, scratch);
  return {scratch.near.indices(), count};
}

}  // namespace sphlab
#endif
