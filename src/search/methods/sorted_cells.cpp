#include "search/methods/sorted_cells.h"

#include <bit>
#include <limits>

#include "core/parallel.h"

namespace sphlab {
namespace {

constexpr double kMostKeys = 0x1p63;  // Beyond about this many cells, their numbers wrap around.

// The number of keys that satisfy `isBefore`, which all come first. Written without a branch on the
// keys, since none could be predicted.
template <class IsBefore>
std::size_t countLeading(std::span<const std::uint64_t> keys, const IsBefore& isBefore) {
  if (keys.empty()) return 0;
  std::size_t first = 0;
  for (std::size_t length = keys.size(); length > 1; length -= length / 2) {
    first = isBefore(keys[first + length / 2]) ? first + length / 2 : first;
  }
  return first + (isBefore(keys[first]) ? 1 : 0);
}

}  // namespace

void SortedCells::build(const PointCloud& cloud, const HashLayout& layout) {
  grid_ = layout.grid;
  bounds_ = grid_.cellsOf(boundsOf(cloud.points));
  resizeForOverwrite(keys_, cloud.points.size());
  parallelForEach(keys_.size(), [&, bounds = bounds_, grid = grid_](std::size_t i) {
    keys_[i] = bounds.numberOf(grid.cellOf(cloud.points[i]));
  });
  const auto bits = static_cast<int>(std::bit_width(bounds_.numberOf(bounds_.max)));
  sorter_.sort(keys_, bounds_.count() < kMostKeys ? bits : 64);
  points_.assign(cloud, sorter_.order(), grid_);
}

void SortedCells::propose(const Box& reach, Candidates& candidates) const {
  const CellRange cells = grid_.cellsOf(reach).within(bounds_);
  if (cells.outnumbers(points_.size())) return candidates.add(0, points_.size());

  cells.forEachRow([&](std::int32_t y, std::int32_t z) {
    const std::uint64_t first = bounds_.numberOf({cells.min[0], y, z});
    const std::uint64_t last = bounds_.numberOf({cells.max[0], y, z});
    if (first <= last) return addKeys(first, last, candidates);
    addKeys(first, std::numeric_limits<std::uint64_t>::max(), candidates);
    addKeys(0, last, candidates);
  });
  if (bounds_.count() >= kMostKeys) candidates.mergeOverlaps();
}

void SortedCells::addKeys(std::uint64_t first, std::uint64_t last, Candidates& candidates) const {
  const std::size_t begin = countLeading(keys_, [&](std::uint64_t key) { return key < first; });
  // A row is short, so its end is looked for nearby.
  std::span<const std::uint64_t> rest = std::span(keys_).subspan(begin);
  constexpr std::size_t kNearby = 64;
  if (rest.size() > kNearby && rest[kNearby] > last) rest = rest.first(kNearby);
  const std::size_t length = countLeading(rest, [&](std::uint64_t key) { return key <= last; });
  candidates.add(static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(begin + length));
}

}  // namespace sphlab
