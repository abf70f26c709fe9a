#pragma once

#include <cmath>
#include <random>
#include <vector>

#include "core/point.h"

namespace sphlab::test {

// Rows of points one apart, each moved by up to `jitter` along every axis. With a jitter of 0.25
// and a radius of 2, a point in 3D has about 30 neighbors.
inline std::vector<Point> lattice(std::size_t count, int dimensions, float jitter,
                                  float shift = 0) {
  const auto side = static_cast<std::size_t>(
      std::ceil(std::pow(static_cast<double>(count), 1.0 / dimensions) - 1e-9));
  std::mt19937 random(1);
  std::uniform_real_distribution<float> unit(-1, 1);
  std::vector<Point> points(count);
  for (std::size_t i = 0; i < count; ++i) {
    std::size_t rest = i;
    for (int axis = 0; axis < dimensions; ++axis, rest /= side) {
      points[i][axis] = static_cast<float>(rest % side) + shift + jitter * unit(random);
    }
  }
  return points;
}

inline std::vector<Point> scatter(std::size_t count, int dimensions, float center, float halfWidth,
                                  std::mt19937& random) {
  std::uniform_real_distribution<float> unit(-1, 1);
  std::vector<Point> points(count);
  for (Point& point : points) {
    for (int axis = 0; axis < dimensions; ++axis) point[axis] = center + halfWidth * unit(random);
  }
  return points;
}

}  // namespace sphlab::test
