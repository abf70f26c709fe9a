#include "search/hash_statistics.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "search/occupied_cells.h"

namespace sphlab {
namespace {

// Counts the points in any block of cells.
class CellRows {
  using Entry = OccupiedCells::Entry;

 public:
  explicit CellRows(const OccupiedCells& cells) : entries_(cells.all().begin(), cells.all().end()) {
    std::sort(entries_.begin(), entries_.end(), comesBefore);
  }

  std::size_t pointsIn(const CellRange& range) const {
    std::size_t points = 0;
    range.forEachRow([&](std::int32_t y, std::int32_t z) {
      const Entry first{{range.min[0], y, z}};
      const Entry last{{range.max[0], y, z}};
      auto entry = std::lower_bound(entries_.begin(), entries_.end(), first, comesBefore);
      for (; entry != entries_.end() && !comesBefore(last, *entry); ++entry)
        points += entry->points;
    });
    return points;
  }

 private:
  static bool comesBefore(const Entry& a, const Entry& b) {
    return std::tie(a.cell[2], a.cell[1], a.cell[0]) < std::tie(b.cell[2], b.cell[1], b.cell[0]);
  }

  std::vector<Entry> entries_;
};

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

// The mean over at most `samples` points of valueOf(its group's reach, the candidates for that).
double meanOverProposals(const NeighborSearch& search, std::size_t samples,
                         FunctionRef<double(const Box&, std::size_t)> valueOf) {
  const ArrangedPoints& points = search.method().points();
  samples = std::min<std::size_t>(samples, points.size());
  thread_local Runs runs;  // Only its memory is kept.
  double sum = 0;
  double value = 0;
  Range group;
  for (std::size_t k = 0; k < samples; ++k) {
    if (const std::size_t place = (2 * k + 1) * points.size() / (2 * samples); place >= group.end) {
      group = points.groupAround(place);
      const Box reach = reachOf(points.boundsOf(group), search.radius(), points.dimensions());
      runs.clear();
      search.method().propose(reach, runs);
      value = valueOf(reach, runs.candidateCount());
    }
    sum += value;
  }
  return sum / static_cast<double>(std::max<std::size_t>(samples, 1));
}

}  // namespace

double TableStatistics::idealSharingCells() const {
  if (occupiedCells < 2) return 0;
  const auto cells = static_cast<double>(occupiedCells);
  return cells * (1 - std::pow(1 - 1.0 / tableSize, cells - 1));
}

double candidatesPerPoint(const NeighborSearch& search, std::size_t samples) {
  return meanOverProposals(search, samples, [](const Box&, std::size_t count) {
    return static_cast<double>(count - 1);
  });
}

SearchStatistics describeSearch(const NeighborSearch& search) {
  constexpr std::size_t kSamples = 16384;
  const ArrangedPoints& points = search.method().points();
  const double count = std::max<double>(points.size(), 1);
  const double proposed = candidatesPerPoint(search, kSamples);

  SearchStatistics statistics;
  statistics.memoryBytes = search.memoryBytes();
  CandidateStatistics& candidates = statistics.candidates;
  candidates.neighbors = 2 * static_cast<double>(search.lists().pairCount()) / count;
  statistics.movedPoints = search.method().movedPoints();
  statistics.device = search.method().describeDevice(search.lists());
  statistics.hasTable = search.info().hasTable;
  if (search.info().hasCells) {
    const OccupiedCells cells(points, search.layout());
    statistics.table.occupiedCells = cells.all().size();
    if (statistics.hasTable) {
      statistics.table = describeTable(cells, search.layout().tableSize);
      const CellRows rows(cells);
      candidates.collisions =
          meanOverProposals(search, kSamples, [&](const Box& reach, std::size_t proposals) {
            return static_cast<double>(proposals -
                                       rows.pointsIn(search.layout().grid.cellsOf(reach)));
          });
    }
  }
  candidates.tooFar = std::max(proposed - candidates.neighbors - candidates.collisions, 0.0);
  return statistics;
}

}  // namespace sphlab
