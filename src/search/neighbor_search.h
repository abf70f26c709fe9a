#pragma once

#include <atomic>
#include <memory>
#include <span>

#include "search/filter/list_finder.h"
#include "search/neighbor_lists.h"
#include "search/search_method.h"

namespace sphlab {

// Finds every point's neighbors with the chosen method, on the caller's team of threads. Once its
// arrays have grown to fit the work, it allocates nothing.
class NeighborSearch {
 public:
  // Rebuilds the method and all lists. Returns false, with the lists unusable, when another thread
  // sets `cancel` meanwhile. Throws InputError when the lists, or the method, cannot fit in memory.
  bool update(const PointCloud& cloud, const SearchSettings& settings,
              const std::atomic<bool>& cancel = kNeverCancel);

  // Rebuilds only the method, for queries.
  void build(const PointCloud& cloud, const SearchSettings& settings);

  // Everything below describes the last update.

  const NeighborLists& lists() const { return lists_; }
  Array<std::uint32_t>& lendListMemory() { return lists_.lendMemory(); }

  // The points closer than `radius` to `center`, for any radius, in no particular order. The
  // result lasts until the next call of a non-const member.
  std::span<const std::uint32_t> query(const Point& center, float radius) {
    return query(center, radius, finder_.scratch());
  }
  // The same for any number of threads, each with a scratch of its own, in which the result lives.
  std::span<const std::uint32_t> query(const Point& center, float radius,
                                       FilterScratch& scratch) const;

  // For sums over more neighbors than would be worth storing: visits all points in batches, each
  // with the points that may be within `radius` of it. False if `cancel` cut it short.
  bool forEachBatch(float radius, BatchVisitor visit, const std::atomic<bool>& cancel) {
    finder_.forEachBatch({*method_, method_->points(), radius}, visit, cancel);
    return !cancel;
  }

  const SearchMethod& method() const { return *method_; }
  const SearchSettings& settings() const { return settings_; }
  const SearchMethodInfo& info() const { return searchMethods()[settings_.method]; }
  const HashLayout& layout() const { return layout_; }
  float radius() const { return radius_; }
  double cellSize() const { return cellSize_; }  // In radii, also when the setting is auto.

  double buildMs() const { return buildMs_; }
  double queryMs() const { return queryMs_; }

  std::size_t memoryBytes() const;

 private:
  void buildMethod(const PointCloud& cloud);
  double betterCellSize();

  std::unique_ptr<SearchMethod> method_;
  SearchSettings settings_;
  HashLayout layout_;
  float radius_ = 0;
  double cellSize_ = 1;
  double nextCellSize_ = 1;
  std::size_t uncheckedPoints_ = 0;  // Built since `auto` last took a sample.
  ListFinder finder_;
  NeighborLists lists_;
  double buildMs_ = 0;
  double queryMs_ = 0;
};

}  // namespace sphlab
