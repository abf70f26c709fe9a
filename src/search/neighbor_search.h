#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "core/sorting/counting_sort.h"
#include "search/filter/distance_filter.h"
#include "search/neighbor_lists.h"
#include "search/search_method.h"

namespace sphlab {

inline const std::atomic<bool> kNeverCancel = false;

// Finds every point's neighbors with the chosen method, on the caller's team of threads. Once its
// arrays have grown to fit the work, it allocates nothing.
class NeighborSearch {
 public:
  // Rebuilds the method and all lists. Returns false, with the lists unusable, when another thread
  // sets `cancel` meanwhile. Throws InputError when the lists, or the method, cannot fit in memory.
  bool update(const PointCloud& cloud, const SearchSettings& settings,
              const std::atomic<bool>& cancel = kNeverCancel);

  // Everything below describes the last update.

  const NeighborLists& lists() const { return lists_; }

  // The points closer than `radius` to `center`, for any radius, in no particular order. The
  // result lasts until the next call of a non-const member.
  std::span<const std::uint32_t> query(const Point& center, float radius);

  const SearchMethod& method() const { return *method_; }
  const SearchSettings& settings() const { return settings_; }
  const SearchMethodInfo& info() const { return searchMethods()[settings_.method]; }
  const HashLayout& layout() const { return layout_; }
  float radius() const { return radius_; }

  double buildMs() const { return buildMs_; }
  double queryMs() const { return queryMs_; }

  std::size_t memoryBytes() const;

 private:
  void orderBlocks();
  void fillLists(const std::optional<Shortlists>& shortlists, const std::atomic<bool>& cancel);
  double sampleNeighbors(const PointCloud& cloud, std::size_t most,
                         const std::atomic<bool>& cancel);
  void growLists(const PointCloud& cloud, bool isRetry, const std::atomic<bool>& cancel);

  std::unique_ptr<SearchMethod> method_;
  SearchSettings settings_;
  HashLayout layout_;
  float radius_ = 0;
  Array<std::uint32_t> blockKeys_;
  CountingSort blockSorter_;
  std::span<const std::uint32_t> blocks_;
  NeighborLists lists_;
  std::vector<FilterScratch> scratch_;  // One a thread.
  double buildMs_ = 0;
  double queryMs_ = 0;
};

}  // namespace sphlab
