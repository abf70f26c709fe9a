// The flat hash as a textbook has it, with every array kept for show. It uses the real hashes and
// the real counting sort, but each point asks for its own cells.
#pragma once

#include <vector>

#include "core/sorting/counting_sort.h"
#include "search/hashing/hash_layout.h"

namespace sphlab {

class Walkthrough {
 public:
  struct Visit {
    Cell cell;
    std::uint32_t slot;
    bool isRepeat;  // An earlier cell of this query had the same slot.
  };

  // Copies the points.
  void build(const PointCloud& cloud, const HashLayout& layout);

  std::uint32_t size() const { return static_cast<std::uint32_t>(points_.size()); }
  int dimensions() const { return dimensions_; }
  float radius() const { return radius_; }
  const HashLayout& layout() const { return layout_; }

  const Point& position(std::uint32_t point) const { return points_[point]; }
  Cell cellOf(std::uint32_t point) const { return layout_.grid.cellOf(points_[point]); }
  std::uint32_t slotOf(std::uint32_t point) const { return slots_[point]; }

  std::span<const std::uint32_t> starts() const { return table_.starts(); }
  std::span<const std::uint32_t> order() const { return table_.order(); }
  // In ascending order.
  std::span<const std::uint32_t> pointsIn(std::uint32_t slot) const {
    return order().subspan(starts()[slot], starts()[slot + 1] - starts()[slot]);
  }
  // How many of the points before `point` are in `slot`.
  std::uint32_t countBefore(std::uint32_t point, std::uint32_t slot) const;
  std::uint32_t placeOf(std::uint32_t point) const {
    return starts()[slotOf(point)] + countBefore(point, slotOf(point));
  }

  CellRange cellsAround(std::uint32_t point) const;
  std::vector<Visit> visitsOf(std::uint32_t point) const;
  std::size_t candidatesOf(std::uint32_t point) const;  // Without the point itself.
  float squaredDistance(std::uint32_t a, std::uint32_t b) const;
  bool areNeighbors(std::uint32_t a, std::uint32_t b) const {
    return a != b && squaredDistance(a, b) < radius_ * radius_;
  }

  // A point for which reading every cell's slot finds a neighbor twice: the first from `start` on,
  // wrapping around. In a large cloud it gives up after a moment's work.
  std::optional<std::uint32_t> victimOfBug(std::uint32_t start) const;

 private:
  Array<Point> points_;
  int dimensions_ = 2;
  float radius_ = 1;
  HashLayout layout_;
  Array<std::uint32_t> slots_;
  CountingSort table_;
};

}  // namespace sphlab
