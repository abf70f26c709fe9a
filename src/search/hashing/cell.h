#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/point.h"

namespace sphlab {

using Cell = std::array<std::int32_t, 3>;

// A block of cells; both corners are inside it.
struct CellRange {
  Cell min;
  Cell max;

  std::int64_t width(std::size_t axis) const { return std::int64_t{max[axis]} - min[axis] + 1; }
  bool contains(const Cell& cell) const {
    return cell[0] >= min[0] && cell[0] <= max[0] && cell[1] >= min[1] && cell[1] <= max[1] &&
           cell[2] >= min[2] && cell[2] <= max[2];
  }
  // The part inside `other`. Where there is none, it has no rows.
  CellRange within(const CellRange& other) const {
    CellRange common{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      common.min[axis] = std::max(min[axis], other.min[axis]);
      common.max[axis] = std::min(max[axis], other.max[axis]);
      if (common.min[axis] > common.max[axis]) return {{}, {-1, -1, -1}};
    }
    return common;
  }

  // Calls visit(y, z) for each row of cells along x.
  template <class Visit>
  void forEachRow(const Visit& visit) const {
    for (std::int32_t z = min[2]; z <= max[2]; ++z) {
      for (std::int32_t y = min[1]; y <= max[1]; ++y) visit(y, z);
    }
  }
  template <class Visit>
  void forEachCell(const Visit& visit) const {
    forEachRow([&](std::int32_t y, std::int32_t z) {
      for (std::int32_t x = min[0]; x <= max[0]; ++x) visit(Cell{x, y, z});
    });
  }

  // The cell's number when the range is counted row by row, modulo 2^64.
  std::uint64_t numberOf(const Cell& cell) const {
    const auto offset = [&](std::size_t axis) {
      return static_cast<std::uint64_t>(std::int64_t{cell[axis]} - min[axis]);
    };
    return offset(0) + static_cast<std::uint64_t>(width(0)) *
                           (offset(1) + static_cast<std::uint64_t>(width(1)) * offset(2));
  }

  // Whether reading every point, as for a huge radius, is quicker than visiting every cell.
  bool outnumbers(std::uint32_t points) const {
    const std::int64_t most = std::max(points, 4096U);
    return width(0) * width(1) > most || width(0) * width(1) * width(2) > most;
  }

  double count() const {
    return static_cast<double>(width(0) * width(1)) * static_cast<double>(width(2));
  }
};

// Cuts space into cubes: cell = floor(position / width).
class CellGrid {
 public:
  static constexpr float kOutermost = 1 << 30;

  CellGrid() = default;
  explicit CellGrid(float width) : inverseWidth_(1 / width) {}

  float width() const { return 1 / inverseWidth_; }
  float inverseWidth() const { return inverseWidth_; }
  bool operator==(const CellGrid&) const = default;

  // Rounding can put a point on either side of a border, and the outermost cells take everything
  // beyond them. Searches stay exact because a larger coordinate never gets a smaller cell.
  [[gnu::always_inline]] std::int32_t cellAlong(float coordinate) const {
    float scaled = coordinate * inverseWidth_;
    scaled = scaled > -kOutermost ? scaled : -kOutermost;
    scaled = scaled < kOutermost ? scaled : kOutermost;
    const auto truncated = static_cast<std::int32_t>(scaled);
    return truncated - (scaled < static_cast<float>(truncated) ? 1 : 0);
  }

  [[gnu::always_inline]] Cell cellOf(const Point& point) const {
    std::array<std::int32_t, 4> cell{};
#pragma omp simd
    for (std::size_t axis = 0; axis < cell.size(); ++axis) cell[axis] = cellAlong(point[axis]);
    return {cell[0], cell[1], cell[2]};
  }

  [[gnu::always_inline]] CellRange cellsOf(const Box& box) const {
    return {cellOf(box.min), cellOf(box.max)};
  }

 private:
  float inverseWidth_ = 1;
};

}  // namespace sphlab
