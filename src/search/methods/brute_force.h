#pragma once

#include <numeric>

#include "search/search_method.h"

namespace sphlab {

// Proposes every point for every group. It costs what a hash table of one slot costs.
class BruteForce final : public SearchMethod {
 public:
  void build(const PointCloud& cloud, const HashLayout& /*layout*/) override {
    resizeForOverwrite(order_, cloud.points.size());
    std::iota(order_.begin(), order_.end(), 0);
    points_.assign(cloud, order_, CellGrid(cloud.radius));
  }

  void propose(const Box& /*reach*/, Candidates& candidates) const override {
    candidates.add(0, points_.size());
  }

  std::size_t ownBytes() const override { return bytesHeld(order_); }

 private:
  Array<std::uint32_t> order_;
};

}  // namespace sphlab
