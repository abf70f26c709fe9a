// Spatial hashing after Teschner et al., "Optimized Spatial Hashing for Collision Detection of
// Deformable Objects" (2003), in flat arrays: the points sorted by slot, and where each slot
// starts.
#pragma once

#include "core/sorting/counting_sort.h"
#include "search/search_method.h"

namespace sphlab {

// The query, for any table of where each slot's points start.
void proposeFromTable(const HashLayout& layout, std::span<const std::uint32_t> starts,
                      const Box& reach, Candidates& candidates);

class FlatHash final : public SearchMethod {
 public:
  void build(const PointCloud& cloud, const HashLayout& layout) override;
  void propose(const Box& reach, Candidates& candidates) const override;

 private:
  std::size_t ownBytes() const override { return bytesHeld(slotOfPoint_) + table_.memoryBytes(); }

  HashLayout layout_;
  Array<std::uint32_t> slotOfPoint_;
  CountingSort table_;
};

}  // namespace sphlab
