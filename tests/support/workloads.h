#pragma once

#include "experiments/experiment.h"
#include "support/clouds.h"
#include "support/helpers.h"
#include "world/static_points.h"

namespace sphlab::test {

inline Experiment experimentOn(const Scene& scene, std::uint64_t skip = 0,
                               std::uint64_t frames = 1) {
  return {std::make_shared<Simulation>(scene), skip, frames};
}

inline Scene smallScene() {
  return sceneWith("dam-break", {"fluid.particles=600", "threads=1"});
}

inline Experiment smallExperiment() {
  return experimentOn(smallScene(), 5, 3);
}

// `settings` as for --set.
inline std::shared_ptr<StaticPoints> flatPoints(const std::vector<Point>& points, double radius,
                                                const std::vector<std::string>& settings) {
  Settings chosen = settingsWith(settings);
  chosen.radius = radius;
  return std::make_shared<StaticPoints>(
      std::make_shared<PointSet>(
          PointSet{.name = "points", .dimensions = 2, .points = {points.begin(), points.end()}}),
      chosen);
}

// 20,000 points with hardly a neighbor, for which brute force is hopeless.
inline Experiment sparsePoints() {
  std::mt19937 random(1);
  return {flatPoints(scatter(20000, 2, 0, 100, random), 1, {"threads=1"}), 0, 1};
}

}  // namespace sphlab::test
