#include "search/hash_layout.h"

#include "core/parallel.h"

namespace sphlab {

HashLayout::HashLayout(const PointCloud& cloud, const SearchSettings& settings)
    : grid(cloud.radius * static_cast<float>(settings.cellSize)),
      hash(settings.hash),
      domain{cloud.dimensions == 2},
      tableSize(settings.tableSizeFor(cloud.points.size())) {
  if (!kHashFunctions[hash].needsSize) return;
  const CellRange cells =
      grid.cellsOf(cloud.domain != nullptr ? *cloud.domain : boundsOf(cloud.points));
  domain.width = static_cast<std::uint32_t>(cells.width(0));
  domain.height = static_cast<std::uint32_t>(cells.width(1));
}

void HashLayout::findSlots(std::span<const Point> points, Array<std::uint32_t>& slotOfPoint) const {
  resizeForOverwrite(slotOfPoint, points.size());
  withSlotMap([&](auto slots) {
    parallelForEach(points.size(),
                    [points, slots, cells = grid, out = slotOfPoint.data()](std::size_t i) {
                      out[i] = slots.slotOf(cells.cellOf(points[i]));
                    });
  });
}

}  // namespace sphlab
