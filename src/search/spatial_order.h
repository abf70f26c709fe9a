#pragma once

#include <span>

#include "core/sorting/key_range.h"
#include "search/point_cloud.h"

namespace sphlab {

// Puts nearby points near each other in memory: cell by cell, one radius wide, row by row. It does
// not depend on any search setting.
class SpatialOrder {
 public:
  // Returns the points' indices in their new order. `bounds` holds them all.
  std::span<const std::uint32_t> sort(const PointCloud& cloud, const Box& bounds) {
    return sort(cloud, bounds, ownMemory_);
  }
  // The same in borrowed memory, where the result then lives.
  std::span<const std::uint32_t> sort(const PointCloud& cloud, const Box& bounds,
                                      Array<std::uint32_t>& memory);

  std::size_t memoryBytes() const { return bytesHeld(ownMemory_) + ranges_.memoryBytes(); }

 private:
  Array<std::uint32_t> ownMemory_;
  KeyRanges ranges_;
};

// A copy of the points in spatial order, as a running simulation has them.
Array<Point> inSpatialOrder(const PointCloud& cloud);

}  // namespace sphlab
