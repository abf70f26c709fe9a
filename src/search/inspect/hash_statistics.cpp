#include "search/inspect/hash_statistics.h"

#include <algorithm>
#include <tuple>

#include "search/inspect/occupied_cells.h"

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

// Of a sorted list.
std::uint64_t equalPairsIn(const std::vector<std::uint32_t>& values) {
  std::uint64_t pairs = 0;
  for (std::size_t k = 0, first = 0; k < values.size(); ++k) {
    if (values[k] != values[first]) first = k;
    pairs += k - first;
  }
  return pairs;
}

TableStatistics describeTable(const OccupiedCells& cells, const HashLayout& layout) {
  TableStatistics table{.tableSize = layout.tableSize,
                        .occupiedCells = cells.all().size(),
                        .occupiedSlots = cells.slotSizes().size()};
  std::vector<std::uint32_t> slots;
  std::vector<std::uint32_t> hashes;
  for (const OccupiedCells::Entry& cell : cells.all()) {
    if (!cell.sharesSlot) continue;
    slots.push_back(cell.slot);
    hashes.push_back(layout.hashOf(cell.cell));
  }
  std::ranges::sort(hashes);
  table.sharingCells = slots.size();
  table.collidingPairs = equalPairsIn(slots);
  table.sameHashPairs = equalPairsIn(hashes);
  for (const std::size_t points : cells.slotSizes()) {
    table.longestSlot = std::max(table.longestSlot, points);
  }
  table.binWidth = std::max<std::size_t>(1, blockCount(table.longestSlot, table.histogram.size()));
  for (const std::size_t points : cells.slotSizes())
    ++table.histogram[(points - 1) / table.binWidth];
  return table;
}

// What the method proposes for one group of points, each of which is among the candidates.
struct Proposal {
  Box reach;
  std::size_t candidates = 0;
  bool isNew = false;  // The point before this one was in another group.
};

// Calls visit(point, its group's proposal) for at most `samples` points, evenly spread. Returns
// their number, or 1 if there are none, to divide by.
double forSampledPoints(const NeighborSearch& search, std::size_t samples, const auto& visit) {
  const ArrangedPoints& points = search.method().points();
  samples = std::min<std::size_t>(samples, points.size());
  thread_local Candidates candidates;  // Only its memory is kept.
  Proposal proposal;
  Range group;
  for (std::size_t k = 0; k < samples; ++k) {
    const std::size_t place = (2 * k + 1) * points.size() / (2 * samples);
    proposal.isNew = place >= group.end;
    if (proposal.isNew) {
      group = points.groupAround(place);
      proposal.reach = reachOf(points.boundsOf(group), search.radius(), points.dimensions());
      candidates.clear();
      search.method().propose(proposal.reach, candidates);
      proposal.candidates = candidates.candidateCount();
    }
    visit(points.indices()[place], proposal);
  }
  return static_cast<double>(std::max<std::size_t>(samples, 1));
}

// `rows` is only there for a method with a table.
CandidateStatistics describeCandidates(const NeighborSearch& search,
                                       const std::optional<CellRows>& rows) {
  constexpr std::size_t kSamples = 16384;
  CandidateStatistics sums;
  std::size_t collisions = 0;
  const double count =
      forSampledPoints(search, kSamples, [&](std::uint32_t point, const Proposal& proposal) {
        const CellRange cells = search.layout().grid.cellsOf(proposal.reach);
        if (rows && proposal.isNew) collisions = proposal.candidates - rows->pointsIn(cells);
        const std::size_t neighbors = search.lists().lengthOf(point);
        sums.neighbors += static_cast<double>(neighbors);
        sums.tooFar += static_cast<double>(proposal.candidates - 1 - neighbors - collisions);
        sums.collisions += static_cast<double>(collisions);
        if (search.info().hasCells) sums.cellsVisited += cells.count();
      });
  return {sums.neighbors / count, sums.tooFar / count, sums.collisions / count,
          sums.cellsVisited / count};
}

}  // namespace

double candidatesPerPoint(const NeighborSearch& search, std::size_t samples) {
  double sum = 0;
  const double count =
      forSampledPoints(search, samples, [&](std::uint32_t, const Proposal& proposal) {
        sum += static_cast<double>(proposal.candidates - 1);
      });
  return sum / count;
}

SearchStatistics describeSearch(const NeighborSearch& search) {
  SearchStatistics statistics;
  statistics.memoryBytes = search.memoryBytes();
  statistics.movedPoints = search.method().movedPoints();
  statistics.device = search.method().describeDevice();
  statistics.hasTable = search.info().hasTable;
  std::optional<CellRows> rows;
  if (search.info().hasCells) {
    const OccupiedCells cells(search.method().points(), search.layout());
    statistics.table.occupiedCells = cells.all().size();
    if (statistics.hasTable) {
      statistics.table = describeTable(cells, search.layout());
      rows.emplace(cells);
    }
  }
  statistics.candidates = describeCandidates(search, rows);
  return statistics;
}

}  // namespace sphlab
