#pragma once

#include <algorithm>
#include <array>

namespace sphlab {

// x, y, z and a fourth value, so that a point moves with one 16-byte load. In 2D, z is 0.
using Point = std::array<float, 4>;

inline constexpr std::array<char, 3> kAxisNames{'x', 'y', 'z'};

struct Box {
  Point min{};
  Point max{};

  double extent(int axis) const { return static_cast<double>(max[axis]) - min[axis]; }

  Box joinedWith(Box other) const {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      other.min[axis] = std::min(min[axis], other.min[axis]);
      other.max[axis] = std::max(max[axis], other.max[axis]);
    }
    return other;
  }

  bool touches(const Box& other) const {
    bool touching = true;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      touching &= min[axis] <= other.max[axis];
      touching &= other.min[axis] <= max[axis];
    }
    return touching;
  }

  bool operator==(const Box&) const = default;
};

// The smallest box that holds pointAt(i) for each i from `begin` up to `end`, at least one.
template <class PointAt>
Box boxAround(std::size_t begin, std::size_t end, const PointAt& pointAt) {
  Box box{pointAt(begin), pointAt(begin)};
  for (std::size_t i = begin; i < end; ++i) {
    const Point point = pointAt(i);
#pragma omp simd
    for (std::size_t axis = 0; axis < 4; ++axis) {
      box.min[axis] = point[axis] < box.min[axis] ? point[axis] : box.min[axis];
      box.max[axis] = point[axis] > box.max[axis] ? point[axis] : box.max[axis];
    }
  }
  box.min[3] = box.max[3] = 0;
  return box;
}

}  // namespace sphlab
