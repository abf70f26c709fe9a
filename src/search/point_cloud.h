#pragma once

#include <cstdint>
#include <span>

#include "core/point.h"

namespace sphlab {

// Limits of the search radius. Within them its square is an ordinary float.
inline constexpr double kMinRadius = 1e-15;
inline constexpr double kMaxRadius = 1e15;

// What to search. Two points are neighbors when dx² + dy² + dz² < radius², in float arithmetic,
// summed in that order and without fused multiply-add, so the answer is the same on every CPU.
struct PointCloud {
  std::span<const Point> points;  // A coordinate that is not finite throws std::domain_error.
  int dimensions = 3;             // 2 or 3.
  float radius = 1;
  // Optional: a permutation of 0 to n - 1 that names the same point in every update, wherever it is
  // in `points`. Without it, an incremental method starts afresh each time.
  std::span<const std::uint32_t> ids = {};
  // Optional: a fixed box that holds the points, such as a tank.
  const Box* domain = nullptr;
};

// All zero when there are no points.
Box boundsOf(std::span<const Point> points);

[[noreturn]] void failNotFinite();

// The box that holds everything within `radius` of `box`. Rounding is monotonic, so it needs no
// safety margin.
inline Box reachOf(Box box, float radius, int dimensions) {
  const Point margin{radius, radius, dimensions == 3 ? radius : 0, 0};
  for (std::size_t axis = 0; axis < margin.size(); ++axis) {
    box.min[axis] -= margin[axis];
    box.max[axis] += margin[axis];
  }
  return box;
}

}  // namespace sphlab
