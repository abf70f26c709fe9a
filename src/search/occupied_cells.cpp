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

OccupiedCells::OccupiedCells(const ArrangedPoints& points, const HashLayout& layout) {
  std::vector<Entry> stretches;
  for (std::uint32_t place = 0; place < points.size(); ++place) {
    addMerging(stretches, {layout.grid.cellOf(points.at(place)), 1});
  }
  std::sort(stretches.begin(), stretches.end(), comesBefore);
  for (const Entry& stretch : stretches) addMerging(entries_, stretch);

  std::vector<Entry*> bySlot;
  bySlot.reserve(entries_.size());
  for (Entry& entry : entries_) {
    entry.slot = layout.slotOf(entry.cell);
    bySlot.push_back(&entry);
  }
  std::sort(bySlot.begin(), bySlot.end(), [](Entry* a, Entry* b) { return a->slot < b->slot; });
  for (std::size_t k = 0; k < bySlot.size(); ++k) {
    if (k > 0 && bySlot[k]->slot == bySlot[k - 1]->slot) {
      bySlot[k]->sharesSlot = bySlot[k - 1]->sharesSlot = true;
      slotSizes_.back() += bySlot[k]->points;
    } else {
      slotSizes_.push_back(bySlot[k]->points);
    }
  }
}

std::size_t OccupiedCells::pointsIn(const CellRange& range) const {
  std::size_t points = 0;
  range.forEachRow([&](std::int32_t y, std::int32_t z) {
    const Entry first{{range.min[0], y, z}};
    const Entry last{{range.max[0], y, z}};
    auto entry = std::lower_bound(entries_.begin(), entries_.end(), first, comesBefore);
    for (; entry != entries_.end() && !comesBefore(last, *entry); ++entry) points += entry->points;
  });
  return points;
}

}  // namespace sphlab
