// The flat hash without the hash: a slot for every cell of the bounding box.
#pragma once

#include "core/sorting/counting_sort.h"
#include "search/search_method.h"

namespace sphlab {

class DenseGrid final : public SearchMethod {
 public:
  // Throws InputError when the box has more than kMaxTableSize cells.
  void build(const PointCloud& cloud, const HashLayout& layout) override;
  void propose(const Box& reach, Candidates& candidates) const override;

 private:
  std::size_t ownBytes() const override { return bytesHeld(cellOfPoint_) + table_.memoryBytes(); }

  CellGrid grid_;
  CellRange bounds_{};
  Array<std::uint32_t> cellOfPoint_;
  CountingSort table_;
};

}  // namespace sphlab
