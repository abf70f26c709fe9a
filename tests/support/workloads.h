#pragma once

#include "analysis/workload.h"
#include "support/clouds.h"
#include "support/helpers.h"

namespace sphlab::test {

inline Workload smallWorkload() {
  return {sceneWith("dam-break", {"fluid.particles=600", "threads=1"}), 5, 3};
}

// 20,000 still points with hardly a neighbor, for which brute force is hopeless.
inline Workload sparsePoints() {
  std::mt19937 random(1);
  const std::vector<Point> points = scatter(20000, 2, 0, 100, random);
  Workload workload{sceneWith("pool", {"threads=1"})};
  workload.scene.blocks.clear();
  workload.scene.tank = boundsOf(points);
  workload.scene.stillPoints = std::make_shared<Array<Point>>(points.begin(), points.end());
  workload.scene.settings.radius = 1;
  return workload;
}

}  // namespace sphlab::test
