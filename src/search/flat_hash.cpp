#include "search/flat_hash.h"

namespace sphlab {

void FlatHash::build(const PointCloud& cloud, const HashLayout& layout) {
  layout_ = layout;

  // Point to cell to slot.
  layout.findSlots(cloud.points, slotOfPoint_);

  // Count per slot, prefix sum, scatter.
  table_.sort(slotOfPoint_, layout.tableSize);

  // With the coordinates in the same order, a slot is one stretch of memory.
  points_.assign(cloud, table_.order(), layout.grid);
}

void FlatHash::propose(const Box& reach, Runs& runs) const {
  proposeFromTable(layout_, table_.starts(), reach, runs);
}

void proposeFromTable(const HashLayout& layout, std::span<const std::uint32_t> starts,
                      const Box& reach, Runs& runs) {
  const CellRange cells = layout.grid.cellsOf(reach);
  if (cells.outnumbers(starts.back())) return runs.add(0, starts.back());

  layout.forEachSlotRun(
      cells, [&](std::uint32_t first, std::uint32_t end) { runs.add(starts[first], starts[end]); });

  // When two of the cells share a slot, the distance test would find its neighbors twice.
  runs.mergeOverlaps();
}

}  // namespace sphlab
