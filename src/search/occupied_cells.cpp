#include "search/occupied_cells.h"

#include <algorithm>
#include <tuple>

namespace sphlab {
namespace {

bool comesBefore(const OccupiedCells::Entry& a, const OccupiedCells::Entry& b) {
  return std::tie(a.cell[2], a.cell[1], a.cell[0]) < std::tie(b.cell[2], b.cell[1], b.cell[0]);
}

void addMerging(std::vector<OccupiedCells::Entry>& entries, const OccupiedCells::Entry& entry) {
  if (!entries.empty() && entries.back().cell == entry.cell) {
    entries.back().points += entry.points;
  } else {
    entries.push_back(entry);
  }
}

}  // namespace

OccupiedCells::OccupiedCells(const ArrangedPoints& points, CellGrid grid) {
  std::vector<Entry> stretches;
  for (std::uint32_t place = 0; place < points.size(); ++place) {
    addMerging(stretches, {grid.cellOf(points.at(place)), 1});
  }
  std::sort(stretches.begin(), stretches.end(), comesBefore);
  for (const Entry& stretch : stretches) addMerging(entries_, stretch);
}

std::size_t OccupiedCells::pointsIn(const CellRange& range) const {
  std::size_t points = 0;
  for (std::int32_t z = range.min[2]; z <= range.max[2]; ++z) {
    for (std::int32_t y = range.min[1]; y <= range.max[1]; ++y) {
      const Entry last{{range.max[0], y, z}, 0};
      auto entry = std::lower_bound(entries_.begin(), entries_.end(),
                                    Entry{{range.min[0], y, z}, 0}, comesBefore);
      for (; entry != entries_.end() && !comesBefore(last, *entry); ++entry)
        points += entry->points;
    }
  }
  return points;
}

}  // namespace sphlab
