// The flat spatial hash. Space is cut into cells, a hash takes each cell to a slot of a table, and
// the points are sorted by slot. There are no buckets and no pointers, only two arrays:
//
//   slot     0  1  2  3  (end)     Slot s holds the places starts[s] up to starts[s + 1].
//   starts   0  2  2  5  6         Here slot 0 has two points, slot 1 none, slot 2 three.
//   place    0  1  2  3  4  5
//   order    3  5  0  1  4  2      The point at each place.
//
// The build below fills them, as table_.starts() and table_.order(). The query turns a box into
// stretches of places: the candidates. A slot may also hold far cells that collide with it, so
// search/filter/distance_filter.cpp then tests every candidate's distance, as for any method.
#include "search/hashing/flat_hash.h"

namespace sphlab {

void FlatHash::build(const PointCloud& cloud, const HashLayout& layout) {
  layout_ = layout;

  // Point to cell to slot: cell = floor(position / cell width), slot = hash(cell) % table size.
  // The hashes are in hash_functions.h.
  layout.findSlots(cloud.points, slotOfPoint_);

  // A counting sort: count the points of each slot, sum the counts up into `starts`, and scatter
  // each point to its place in `order`.
  table_.sort(slotOfPoint_, layout.tableSize);

  // With the coordinates in the same order, a slot is one stretch of memory.
  points_.assign(cloud, table_.order(), layout.grid);
}

// NeighborSearch calls this for each batch of nearby points. `reach` is their bounding box, grown
// by the radius.
void FlatHash::propose(const Box& reach, Candidates& candidates) const {
  proposeFromTable(layout_, table_.starts(), reach, candidates);
}

// A free function, because the GPU search queries its own table with it.
void proposeFromTable(const HashLayout& layout, std::span<const std::uint32_t> starts,
                      const Box& reach, Candidates& candidates) {
  const CellRange cells = layout.grid.cellsOf(reach);
  // starts.back() is the number of points. With more cells than that, taking every point is cheaper
  // than visiting the cells.
  if (cells.outnumbers(starts.back())) return candidates.add(0, starts.back());

  // Each cell's slot is a stretch of places. Some hashes give a row of cells consecutive slots,
  // which are then one stretch.
  candidates.addUpTo(layout.mostStretches(cells), [&](const auto& add) {
    layout.forEachSlotStretch(
        cells, [&](std::uint32_t first, std::uint32_t end) { add(starts[first], starts[end]); });
  });

  // When two of the cells share a slot, the distance test would find its neighbors twice.
  if (layout.mayShareSlots(cells)) candidates.mergeOverlaps();
}

}  // namespace sphlab
