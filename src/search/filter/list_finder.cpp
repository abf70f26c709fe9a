#include "search/filter/list_finder.h"

#include <algorithm>

namespace sphlab {

void ListFinder::find(const ListQuery& query, NeighborLists& lists, const std::atomic<bool>& cancel,
                      const std::optional<Shortlists>& shortlists) {
  scratch_.resize(std::max(scratch_.size(), static_cast<std::size_t>(threadCount())));
  fill(query, lists, cancel, shortlists);
  for (int attempt = 0; lists.overflowed() && !cancel; ++attempt) {
    grow(query, lists, attempt > 0, cancel);
    fill(query, lists, cancel, shortlists);
  }
}

void ListFinder::fill(const ListQuery& query, NeighborLists& lists, const std::atomic<bool>& cancel,
                      const std::optional<Shortlists>& shortlists) {
  const auto writers = static_cast<std::size_t>(threadCount());
  lists.reset(query.centers.size(), writers);
  for (std::size_t k = 0; k < writers; ++k) scratch_[k].writer = {lists, k};
  forEachBlock(query.centers, [&](Range block, FilterScratch& scratch) {
    if (lists.overflowed() || cancel) return;
    if (shortlists) return listNeighbors(query.centers, *shortlists, block, query.radius, scratch);
    listNeighbors(query, block, scratch, cancel);
  });
}

void ListFinder::forEachBatch(const ListQuery& query, BatchVisitor visit,
                              const std::atomic<bool>& cancel) {
  scratch_.resize(std::max(scratch_.size(), static_cast<std::size_t>(threadCount())));
  forEachBlock(query.centers, [&](Range block, FilterScratch& scratch) {
    if (!cancel) visitBatches(query, block, scratch, visit);
  });
}

void ListFinder::forEachBlock(const ArrangedPoints& centers,
                              FunctionRef<void(Range, FilterScratch&)> visit) {
  parallelFor(centers.turnCount(), 2, [&](Range turns, int worker) {
    for (std::size_t turn = turns.begin; turn < turns.end; ++turn) {
      const Range block = centers.blockOfTurn(turn);
      if (block.begin < block.end) visit(block, scratch_[static_cast<std::size_t>(worker)]);
    }
  });
}

double ListFinder::sample(const ListQuery& query, std::size_t most,
                          const std::atomic<bool>& cancel) {
  constexpr std::size_t kPrimeStride = 2654435761;
  constexpr std::size_t kMostFound = 1 << 28;
  const std::size_t count = query.centers.size();
  std::size_t found = 0;
  std::size_t samples = 0;
  for (; samples < std::min(count, most) && found < kMostFound && !cancel; ++samples) {
    const Point center = query.centers.at((samples + 1) * kPrimeStride % count);
    found += pointsWithin(query.method, center, query.radius, scratch()).size();
  }
  return static_cast<double>(found) / static_cast<double>(std::max<std::size_t>(samples, 1));
}

void ListFinder::grow(const ListQuery& query, NeighborLists& lists, bool isRetry,
                      const std::atomic<bool>& cancel) {
  const auto limit = static_cast<double>(NeighborLists::mostEntries());
  const auto capacity = static_cast<double>(lists.capacity());

  // A sample tells how much room the lists need, or that they cannot fit, before memory is filled.
  // A small sample can hit or miss a clump, so it only decides the size of a modest first try.
  const auto centers = static_cast<double>(query.centers.size());
  constexpr std::size_t kFew = 128;
  constexpr std::size_t kMany = 4096;
  constexpr double kLargeEntries = 1e5;
  double expected = centers * sample(query, isRetry ? kMany : kFew, cancel);
  const bool isLarge = expected > std::min(kLargeEntries, limit / 8);
  if (!isRetry && isLarge) expected = centers * sample(query, kMany, cancel);
  if (cancel) return;
  if (expected > limit || capacity >= limit)
    NeighborLists::failToFit(std::max(expected, limit), query.centers.size());
  const auto openPages = static_cast<double>(2 * scratch_.size() * NeighborLists::Writer::kPage);
  const double wanted =
      std::max((isLarge ? 1.07 : 1.2) * expected, (isRetry ? 2 : 1.05) * capacity) + openPages;
  lists.setCapacity(static_cast<std::size_t>(std::min(wanted, limit)));
}

std::size_t ListFinder::memoryBytes() const {
  std::size_t bytes = 0;
  for (const FilterScratch& scratch : scratch_) bytes += scratch.memoryBytes();
  return bytes;
}

}  // namespace sphlab
