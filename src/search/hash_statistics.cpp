#include "search/hash_statistics.h"

#include <algorithm>
#include <cmath>

#include "search/occupied_cells.h"

namespace sphlab {
namespace {

TableStatistics describeTable(const OccupiedCells& cells, std::uint32_t tableSize) {
  TableStatistics table{.tableSize = tableSize,
                        .occupiedCells = cells.all().size(),
                        .occupiedSlots = cells.slotSizes().size()};
  for (const OccupiedCells::Entry& cell : cells.all())
    table.sharingCells += cell.sharesSlot ? 1 : 0;
  for (const std::size_t points : cells.slotSizes()) {
    table.longestSlot = std::max(table.longestSlot, points);
  }
  table.binWidth = std::max<std::size_t>(1, blockCount(table.longestSlot, table.histogram.size()));
  for (const std::size_t points : cells.slotSizes())
    ++table.histogram[(points - 1) / table.binWidth];
  return table;
}

// The share of all candidates that lie outside the cells their query asked for.
double collisionShare(const NeighborSearch& search, const OccupiedCells& cells) {
  const CellGrid grid = search.layout().grid;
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
    proposed += members * static_cast<double>(runs.candidateCount() - 1);
    collided +=
        members * static_cast<double>(runs.candidateCount() - cells.pointsIn(grid.cellsOf(reach)));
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
  statistics.movedPoints = search.method().movedPoints();
  statistics.hasTable = search.info().hasTable;
  if (search.info().hasCells) {
    const OccupiedCells cells(points, search.layout());
    statistics.table.occupiedCells = cells.all().size();
    if (statistics.hasTable) {
      statistics.table = describeTable(cells, search.layout().tableSize);
      candidates.collisions =
          std::min(proposed * collisionShare(search, cells), proposed - candidates.neighbors);
    }
  }
  candidates.tooFar = proposed - candidates.neighbors - candidates.collisions;
  return statistics;
}

}  // namespace sphlab
