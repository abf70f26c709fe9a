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
  double count() const {
    return static_cast<double>(width(0) * width(1)) * static_cast<double>(width(2));
  }
};

// Cuts space into cubes: cell = floor(position / width).
class CellGrid {
 public:
  CellGrid() = default;
  explicit CellGrid(float width) : inverseWidth_(1 / width) {}

  float inverseWidth() const { return inverseWidth_; }

  // Rounding can put a point on either side of a border, and the outermost cells take everything
  // beyond them. Searches stay exact because a larger coordinate never gets a smaller cell.
  Cell cellOf(const Point& point) const {
    constexpr float kOutermost = 1 << 30;
    std::array<std::int32_t, 4> cell{};
#pragma omp simd
    for (std::size_t axis = 0; axis < cell.size(); ++axis) {
      float scaled = point[axis] * inverseWidth_;
      scaled = scaled > -kOutermost ? scaled : -kOutermost;
      scaled = scaled < kOutermost ? scaled : kOutermost;
      const auto truncated = static_cast<std::int32_t>(scaled);
      cell[axis] = truncated - (scaled < static_cast<float>(truncated) ? 1 : 0);
    }
    return {cell[0], cell[1], cell[2]};
  }

  CellRange cellsOf(const Box& box) const {
    return {cellOf(box.min), cellOf(box.max)};
  }

 private:
  float inverseWidth_ = 1;
};

}  // namespace sphlab
