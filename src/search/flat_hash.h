// Spatial hashing after Teschner et al., "Optimized Spatial Hashing for Collision Detection of
// Deformable Objects" (2003), in flat arrays: the points sorted by slot, and where each slot
// starts.
#pragma once

#include "core/counting_sort.h"
#include "search/hash_layout.h"
#include "search/search_method.h"

namespace sphlab {

class FlatHash final : public SearchMethod {
 public:
  void build(const PointCloud& cloud, const SearchSettings& settings) override;
  const ArrangedPoints& points() const override { return points_; }
  void propose(const Box& reach, Runs& runs) const override;
  std::size_t memoryBytes() const override;

 private:
  HashLayout layout_;
  Array<std::uint32_t> slotOfPoint_;
  CountingSort table_;
  ArrangedPoints points_;
};

}  // namespace sphlab
