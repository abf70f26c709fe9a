// No table at all: the points sorted by their cell's number, and a binary search for each row.
#pragma once

#include "core/sorting/radix_sort.h"
#include "search/search_method.h"

namespace sphlab {

class SortedCells final : public SearchMethod {
 public:
  void build(const PointCloud& cloud, const HashLayout& layout) override;
  void propose(const Box& reach, Candidates& candidates) const override;

 private:
  std::size_t ownBytes() const override { return bytesHeld(keys_) + sorter_.memoryBytes(); }
  void addKeys(std::uint64_t first, std::uint64_t last, Candidates& candidates) const;

  CellGrid grid_;
  CellRange bounds_{};
  Array<std::uint64_t> keys_;  // Sorted.
  RadixSort sorter_;
};

}  // namespace sphlab
