// Plain scalar answers that share no code with the product.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/point.h"

namespace sphlab::test {

using Indices = std::vector<std::uint32_t>;

inline Indices referenceQuery(std::span<const Point> points, const Point& center, float radius) {
  Indices found;
  for (std::uint32_t j = 0; j < points.size(); ++j) {
    const float dx = center[0] - points[j][0];
    const float dy = center[1] - points[j][1];
    const float dz = center[2] - points[j][2];
    if (dx * dx + dy * dy + dz * dz < radius * radius) found.push_back(j);
  }
  return found;
}

inline std::vector<Indices> referenceLists(std::span<const Point> points, float radius) {
  std::vector<Indices> lists;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    std::erase(lists.emplace_back(referenceQuery(points, points[i], radius)), i);
  }
  return lists;
}

}  // namespace sphlab::test
