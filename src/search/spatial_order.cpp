#include "search/spatial_order.h"

#include <algorithm>
#include <bit>

#include "core/loans.h"
#include "core/parallel.h"
#include "core/sorting/counting_sort.h"
#include "search/hashing/cell.h"

namespace sphlab {

std::span<const std::uint32_t> SpatialOrder::sort(const PointCloud& cloud, const Box& bounds,
                                                  Array<std::uint32_t>& memory) {
  const CellGrid grid(cloud.radius);
  const CellRange cells = grid.cellsOf(bounds);
  // The keys of a large, mostly empty space wrap around. Odd widths keep its rows apart then.
  const auto width = static_cast<std::uint32_t>(cells.width(0)) | 1U;
  const auto height = static_cast<std::uint32_t>(cells.width(1)) | 1U;
  const std::uint32_t keyCount = std::bit_ceil(
      static_cast<std::uint32_t>(std::min(static_cast<double>(cloud.points.size()),
                                          static_cast<double>(cells.width(2)) * width * height)));

  const std::size_t count = cloud.points.size();
  std::span<std::uint32_t> keys;
  SortArrays arrays;
  lend(memory, Loan(keys, count), Loan(arrays.starts, std::size_t{keyCount} + 1),
       Loan(arrays.order, count), Loan(arrays.ranks, count));
  parallelForEach(count, [&](std::size_t i) {
    const Cell cell = grid.cellOf(cloud.points[i]);
    const auto offset = [&](std::size_t axis) {
      return static_cast<std::uint32_t>(cell[axis]) - static_cast<std::uint32_t>(cells.min[axis]);
    };
    keys[i] = (offset(0) + width * (offset(1) + height * offset(2))) & (keyCount - 1);
  });
  countingSort(keys, arrays, ranges_);
  return arrays.order;
}

Array<Point> inSpatialOrder(const PointCloud& cloud) {
  SpatialOrder sorter;
  const auto order = sorter.sort(cloud, boundsOf(cloud.points));
  Array<Point> sorted(order.size());
  for (std::size_t k = 0; k < order.size(); ++k) sorted[k] = cloud.points[order[k]];
  return sorted;
}

}  // namespace sphlab
