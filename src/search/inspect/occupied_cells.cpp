#include "search/inspect/occupied_cells.h"

#include <algorithm>
#include <numeric>

namespace sphlab {
namespace {

constexpr std::size_t kPlacesAtATime = 2048;

// Cell's own == is a call of memcmp.
bool isSame(const Cell& a, const Cell& b) {
  return ((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2])) == 0;
}

// An entry for each stretch of places that lie in one cell.
std::vector<OccupiedCells::Entry> stretchesOf(const ArrangedPoints& points, Range places,
                                              const HashLayout& layout) {
  const std::size_t count = places.end - places.begin;
  std::array<std::array<std::int32_t, kPlacesAtATime>, 3> cells{};
  for (int axis = 0; axis < points.dimensions(); ++axis) {
    const float* const coordinates = points.axis(axis) + places.begin;
    for (std::size_t k = 0; k < count; ++k) cells[axis][k] = layout.grid.cellAlong(coordinates[k]);
  }
  std::vector<OccupiedCells::Entry> stretches;
  for (std::size_t k = 0; k < count; ++k) {
    const Cell cell{cells[0][k], cells[1][k], cells[2][k]};
    if (stretches.empty() || !isSame(stretches.back().cell, cell))
      stretches.push_back({cell, 0, layout.slotOf(cell)});
    ++stretches.back().points;
  }
  return stretches;
}

}  // namespace

OccupiedCells::OccupiedCells(const ArrangedPoints& points, const HashLayout& layout) {
  std::vector<std::vector<Entry>> blocks(blockCount(points.size(), kPlacesAtATime));
  parallelFor(points.size(), kPlacesAtATime, [&](Range places, int) {
    blocks[places.begin / kPlacesAtATime] = stretchesOf(points, places, layout);
  });

  entries_.reserve(std::transform_reduce(blocks.begin(), blocks.end(), std::size_t{0}, std::plus(),
                                         std::ranges::size));
  for (const auto& block : blocks) entries_.insert(entries_.end(), block.begin(), block.end());
  // The flat hash has them in this order already.
  if (!std::ranges::is_sorted(entries_, {}, &Entry::slot))
    std::ranges::sort(entries_, {}, &Entry::slot);

  // The stretches of one cell become one entry, in place.
  auto kept = entries_.begin();
  for (auto first = entries_.begin(); first != entries_.end();) {
    const auto last = std::find_if(first, entries_.end(),
                                   [&](const Entry& other) { return other.slot != first->slot; });
    if (last - first > 1) std::ranges::sort(first, last, {}, &Entry::cell);
    const bool isShared = !isSame(first->cell, (last - 1)->cell);
    slotSizes_.push_back(0);
    for (; first != last; ++first) {
      const Entry stretch = *first;
      if (slotSizes_.back() == 0 || !isSame(stretch.cell, (kept - 1)->cell))
        *kept++ = {stretch.cell, 0, stretch.slot, isShared};
      (kept - 1)->points += stretch.points;
      slotSizes_.back() += stretch.points;
    }
  }
  entries_.erase(kept, entries_.end());
}

}  // namespace sphlab
