#pragma once

#include <span>

#include "core/sorting/counting_sort.h"
#include "search/point_cloud.h"

namespace sphlab {

// Puts nearby points near each other in memory: cell by cell, one radius wide, row by row. It does
// not depend on any search setting.
class SpatialOrder {
 public:
  // Returns the points' indices in their new order. `bounds` holds them all.
  std::span<const std::uint32_t> sort(const PointCloud& cloud, const Box& bounds);

  std::size_t memoryBytes() const { return bytesHeld(keys_) + sorter_.memoryBytes(); }

 private:
  Array<std::uint32_t> keys_;
  CountingSort sorter_;
};

// A copy of the points in spatial order, as a running simulation has them.
Array<Point> inSpatialOrder(const PointCloud& cloud);

}  // namespace sphlab
