#include "search/flat_hash.h"

#include "core/parallel.h"

namespace sphlab {

void FlatHash::build(const PointCloud& cloud, const SearchSettings& settings) {
  layout_ = HashLayout(settings, cloud.radius, cloud.points.size());

  // Point to cell to slot.
  resizeForOverwrite(slotOfPoint_, cloud.points.size());
  parallelFor(cloud.points.size(), 2048, [&](Range range, int) {
    withSlotMap(layout_.hash, layout_.tableSize, [&, grid = layout_.grid](auto slots) {
      for (std::size_t i = range.begin; i < range.end; ++i) {
        slotOfPoint_[i] = slots.slotOf(grid.cellOf(cloud.points[i]));
      }
    });
  });

  // Count per slot, prefix sum, scatter.
  table_.sort(slotOfPoint_, layout_.tableSize);

  // With the coordinates in the same order, a slot is one stretch of memory.
  points_.assign(cloud, table_.order(), layout_.grid);
}

void FlatHash::propose(const Box& reach, Runs& runs) const {
  const CellRange cells = layout_.grid.cellsOf(reach);
  const std::uint32_t tableSize = layout_.tableSize;
  const std::uint32_t* const starts = table_.starts().data();

  // For a huge radius, reading every point is quicker than visiting every cell.
  constexpr std::uint32_t kFewCells = 4096;
  if (cells.count() > std::max(kFewCells, points_.size())) {
    runs.add(0, points_.size());
    return;
  }

  withSlotMap(layout_.hash, tableSize, [&](auto slots) {
    const auto rowSlots = std::min(static_cast<std::uint32_t>(cells.width(0)), tableSize);
    for (std::int32_t z = cells.min[2]; z <= cells.max[2]; ++z) {
      for (std::int32_t y = cells.min[1]; y <= cells.max[1]; ++y) {
        if constexpr (slots.kFunction.addsX) {
          // The whole row is one run of slots, which may wrap around the end of the table.
          const std::uint32_t first = slots.slotOf({cells.min[0], y, z});
          const std::uint32_t end = first + rowSlots;
          runs.add(starts[first], starts[std::min(end, tableSize)]);
          if (end > tableSize) runs.add(0, starts[end - tableSize]);
        } else {
          for (std::int32_t x = cells.min[0]; x <= cells.max[0]; ++x) {
            const std::uint32_t slot = slots.slotOf({x, y, z});
            runs.add(starts[slot], starts[slot + 1]);
          }
        }
      }
    }
  });

  // Two cells of one query can share a slot in a table of any size. The distance test would not
  // catch that: it would find their neighbors twice.
  runs.mergeOverlaps();
}

std::size_t FlatHash::memoryBytes() const {
  return bytesHeld(slotOfPoint_) + table_.memoryBytes() + points_.memoryBytes();
}

}  // namespace sphlab
