#include "search/hash_statistics.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "search/hash_layout.h"
#include "search/occupied_cells.h"

namespace sphlab {
namespace {

TableStatistics describeTable(const OccupiedCells& cells, const HashLayout& layout) {
  struct Tenant {
    std::uint32_t slot;
    std::uint32_t points;
  };
  std::vector<Tenant> tenants;
  tenants.reserve(cells.all().size());
  for (const auto& cell : cells.all()) tenants.push_back({layout.slotOf(cell.cell), cell.points});
  std::sort(tenants.begin(), tenants.end(), [](Tenant a, Tenant b) { return a.slot < b.slot; });

  TableStatistics table{.tableSize = layout.tableSize, .occupiedCells = tenants.size()};
  std::vector<std::size_t> slotSizes;
  for (std::size_t first = 0, end = 0; first < tenants.size(); first = end) {
    std::size_t points = 0;
    for (; end < tenants.size() && tenants[end].slot == tenants[first].slot; ++end) {
      points += tenants[end].points;
    }
    if (end - first > 1) table.sharingCells += end - first;
    table.longestSlot = std::max(table.longestSlot, points);
    slotSizes.push_back(points);
  }
  table.occupiedSlots = slotSizes.size();
  table.binWidth = std::max<std::size_t>(1, blockCount(table.longestSlot, table.histogram.size()));
  for (const std::size_t points : slotSizes) ++table.histogram[(points - 1) / table.binWidth];
  return table;
}

// The share of all candidates that lie outside the cells their query asked for.
double collisionShare(const NeighborSearch& search, const OccupiedCells& cells, CellGrid grid) {
  constexpr std::uint32_t kSampledPoints = 16384;
  const ArrangedPoints& points = search.method().points();
  const std::uint32_t stride = points.size() / kSampledPoints + 1;

  Runs runs;
  double proposed = 0;
  double collided = 0;
  for (std::uint32_t begin = 0, end = 0, group = 0; begin < points.size(); begin = end, ++group) {
    end = points.groupEnd(begin);
    if (group % stride != 0) continue;
    const Box reach = reachOf(points.boundsOf(begin, end), search.radius(), points.dimensions());
    runs.clear();
    search.method().propose(reach, runs);
    const double members = end - begin;
    proposed += members * static_cast<double>(runs.placeCount() - 1);
    collided +=
        members * static_cast<double>(runs.placeCount() - cells.pointsIn(grid.cellsOf(reach)));
  }
  return proposed > 0 ? collided / proposed : 0;
}

}  // namespace

double TableStatistics::idealSharingCells() const {
  if (occupiedCells < 2) return 0;
  const auto cells = static_cast<double>(occupiedCells);
  return cells * (1 - std::pow(1 - 1.0 / tableSize, cells - 1));
}

SearchStatistics describeSearch(const NeighborSearch& search) {
  const ArrangedPoints& points = search.method().points();
  const double count = std::max<double>(points.size(), 1);
  const double proposed = static_cast<double>(search.candidateCount()) / count;

  SearchStatistics statistics;
  statistics.memoryBytes = search.memoryBytes();
  CandidateStatistics& candidates = statistics.candidates;
  candidates.neighbors = 2 * static_cast<double>(search.lists().pairCount()) / count;
  statistics.hasTable = searchMethods()[search.settings().method].hasTable;
  if (statistics.hasTable) {
    const HashLayout layout(search.settings(), search.radius(), points.size());
    const OccupiedCells cells(points, layout.grid);
    statistics.table = describeTable(cells, layout);
    candidates.collisions = std::min(proposed * collisionShare(search, cells, layout.grid),
                                     proposed - candidates.neighbors);
  }
  candidates.tooFar = proposed - candidates.neighbors - candidates.collisions;
  return statistics;
}

}  // namespace sphlab
