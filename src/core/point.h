#pragma once

#include <algorithm>
#include <array>

namespace sphlab {

// x, y, z and one spare value, so that a point moves with one 16-byte load. In 2D, z is 0.
using Point = std::array<float, 4>;

inline constexpr std::array<char, 3> kAxisNames{'x', 'y', 'z'};

struct Box {
  Point min{};
  Point max{};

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

}  // namespace sphlab
