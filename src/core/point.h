#pragma once

#include <array>

namespace sphlab {

// x, y, z and one spare value, so that a point moves with one 16-byte load. In 2D, z is 0.
using Point = std::array<float, 4>;

inline constexpr std::array<char, 3> kAxisNames{'x', 'y', 'z'};

struct Box {
  Point min{};
  Point max{};

  bool operator==(const Box&) const = default;
};

}  // namespace sphlab
