#include "search/point_cloud.h"

#include <mutex>
#include <stdexcept>

#include "core/parallel.h"

namespace sphlab {

Box boundsOf(std::span<const Point> points) {
  if (points.empty()) return {};
  const auto pointAt = [&](std::size_t i) { return points[i]; };
  Box bounds = boxAround(0, 1, pointAt);
  std::mutex mutex;
  parallelFor(points.size(), 2048, [&](Range range, int) {
    Point zeroIfFinite{};
    for (const Point& point : points.subspan(range.begin, range.end - range.begin)) {
#pragma omp simd
      for (std::size_t axis = 0; axis < 4; ++axis) zeroIfFinite[axis] += 0 * point[axis];
    }
    if (zeroIfFinite[0] + zeroIfFinite[1] + zeroIfFinite[2] != 0) failNotFinite();
    const Box part = boxAround(range.begin, range.end, pointAt);
    const std::lock_guard lock(mutex);
    bounds = bounds.joinedWith(part);
  });
  return bounds;
}

void failNotFinite() {
  throw std::domain_error("a point to search has an infinite or NaN coordinate");
}

}  // namespace sphlab
