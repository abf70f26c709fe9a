#include "ui/lesson/walkthrough.h"

#include <algorithm>
#include <unordered_set>

namespace sphlab {

void Walkthrough::build(const PointCloud& cloud, const HashLayout& layout) {
  points_.assign(cloud.points.begin(), cloud.points.end());
  dimensions_ = cloud.dimensions;
  radius_ = cloud.radius;
  layout_ = layout;
  resizeForOverwrite(slots_, size());
  parallelForEach(
      size(), [&](std::size_t i) { slots_[i] = layout.slotOf(layout.grid.cellOf(points_[i])); });
  table_.sort(slots_, layout.tableSize);
}

std::uint32_t Walkthrough::countBefore(std::uint32_t point, std::uint32_t slot) const {
  const std::span<const std::uint32_t> held = pointsIn(slot);
  return static_cast<std::uint32_t>(std::ranges::lower_bound(held, point) - held.begin());
}

CellRange Walkthrough::cellsAround(std::uint32_t point) const {
  return layout_.grid.cellsOf(reachOf({points_[point], points_[point]}, radius_, dimensions_));
}

std::vector<Walkthrough::Visit> Walkthrough::visitsOf(std::uint32_t point) const {
  std::vector<Visit> visits;
  std::unordered_set<std::uint32_t> read;
  cellsAround(point).forEachCell([&](const Cell& cell) {
    const std::uint32_t slot = layout_.slotOf(cell);
    visits.push_back({cell, slot, !read.insert(slot).second});
  });
  return visits;
}

std::size_t Walkthrough::candidatesOf(std::uint32_t point) const {
  std::size_t read = 0;
  for (const Visit& visit : visitsOf(point))
    read += visit.isRepeat ? 0 : pointsIn(visit.slot).size();
  return read - 1;
}

float Walkthrough::squaredDistance(std::uint32_t a, std::uint32_t b) const {
  float sum = 0;
  for (int axis = 0; axis < dimensions_; ++axis) {
    const float apart = points_[a][axis] - points_[b][axis];
    sum += apart * apart;
  }
  return sum;
}

std::optional<std::uint32_t> Walkthrough::victimOfBug(std::uint32_t start) const {
  constexpr std::size_t kMostWork = 2'000'000;  // Cells and candidates.
  std::size_t work = 0;
  for (std::uint32_t k = 0; k < size() && work < kMostWork; ++k) {
    const std::uint32_t point = (start + k) % size();
    const auto isNeighbor = [&](std::uint32_t other) { return areNeighbors(point, other); };
    for (const Visit& visit : visitsOf(point)) {
      if (visit.isRepeat && std::ranges::any_of(pointsIn(visit.slot), isNeighbor)) return point;
      work += 1 + (visit.isRepeat ? pointsIn(visit.slot).size() : 0);
    }
  }
  return std::nullopt;
}

}  // namespace sphlab
