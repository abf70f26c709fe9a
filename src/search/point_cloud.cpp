#include "search/point_cloud.h"

#include <mutex>
#include <stdexcept>

#include "core/parallel.h"

namespace sphlab {

Box boundsOf(std::span<const Point> points) {
  if (points.empty()) return {};
  Box bounds{points.front(), points.front()};
  std::mutex mutex;
  parallelFor(points.size(), 8192, [&](Range range, int) {
    Box part{points[range.begin], points[range.begin]};
    Point zeroIfFinite{};
    for (const Point& point : points.subspan(range.begin, range.end - range.begin)) {
#pragma omp simd
      for (std::size_t axis = 0; axis < 4; ++axis) {
        part.min[axis] = point[axis] < part.min[axis] ? point[axis] : part.min[axis];
        part.max[axis] = point[axis] > part.max[axis] ? point[axis] : part.max[axis];
        zeroIfFinite[axis] += 0 * point[axis];
      }
    }
    if (zeroIfFinite[0] + zeroIfFinite[1] + zeroIfFinite[2] != 0) failNotFinite();
    const std::lock_guard lock(mutex);
    bounds = bounds.joinedWith(part);
  });
  bounds.min[3] = bounds.max[3] = 0;
  return bounds;
}

void failNotFinite() {
  throw std::domain_error("a point to search has an infinite or NaN coordinate");
}

}  // namespace sphlab
