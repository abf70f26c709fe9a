#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "search/filter/distance_filter.h"

namespace sphlab {

inline const std::atomic<bool> kNeverCancel = false;

// Runs the filter over all centers of a query, on the caller's team of threads.
class ListFinder {
 public:
  // Lists are never cut short: when they outgrow their array, it grows and the query starts over.
  // Throws InputError when they cannot fit in memory. If `cancel` is set, they are unusable.
  void find(const ListQuery& query, NeighborLists& lists,
            const std::atomic<bool>& cancel = kNeverCancel,
            const std::optional<Shortlists>& shortlists = std::nullopt);

  // Instead of lists. Stops early when `cancel` is set.
  void forEachBatch(const ListQuery& query, BatchVisitor visit, const std::atomic<bool>& cancel);

  // The mean number of points around up to `most` of the centers; of fewer when those are very
  // many.
  double sample(const ListQuery& query, std::size_t most,
                const std::atomic<bool>& cancel = kNeverCancel);

  // Free to use between the calls above.
  FilterScratch& scratch() { return scratch_.front(); }

  std::size_t memoryBytes() const;

 private:
  void forEachBlock(const ArrangedPoints& centers, FunctionRef<void(Range, FilterScratch&)> visit);
  void fill(const ListQuery& query, NeighborLists& lists, const std::atomic<bool>& cancel,
            const std::optional<Shortlists>& shortlists);
  void grow(const ListQuery& query, NeighborLists& lists, bool isRetry,
            const std::atomic<bool>& cancel);

  std::vector<FilterScratch> scratch_{1};  // One a thread.
};

}  // namespace sphlab
