// The hash table of the textbooks: a growable bucket for every slot.
#pragma once

#include <vector>

#include "core/sorting/key_range.h"
#include "search/search_method.h"

namespace sphlab {

class ChainedHash final : public SearchMethod {
 public:
  void build(const PointCloud& cloud, const HashLayout& layout) override;
  void propose(const Box& reach, Candidates& candidates) const override;

 private:
  std::size_t ownBytes() const override;

  HashLayout layout_;
  std::vector<std::vector<std::uint32_t>> buckets_;  // They keep their memory when cleared.
  Array<Point> records_;
  Array<std::uint32_t> slotOfPoint_;
  KeyRanges ranges_;
  Array<std::uint32_t> order_;  // Bucket by bucket.
};

}  // namespace sphlab
