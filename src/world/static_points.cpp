#include "world/static_points.h"

#include <fmt/format.h>

#include "core/checksum.h"
#include "core/stopwatch.h"
#include "search/spatial_order.h"

namespace sphlab {

StaticPoints::StaticPoints(std::shared_ptr<const PointSet> set, const Settings& settings)
    : Workload(set->name, set->description, {}, settings), set_(std::move(set)) {
  set_->requireRadius(settings.radius);
  const PointCloud given{set_->points, set_->dimensions, static_cast<float>(settings.radius)};
  auto sorted = std::make_shared<Sorted>();
  sorted->bounds = reachOf(boundsOf(given.points), given.radius, given.dimensions);
  SpatialOrder sorter;
  const auto order = sorter.sort(given, sorted->bounds);
  sorted->rows.assign(order.begin(), order.end());
  sorted->points.resize(order.size());
  for (std::size_t k = 0; k < order.size(); ++k) sorted->points[k] = given.points[order[k]];
  sorted_ = std::move(sorted);
}

std::unique_ptr<Workload> StaticPoints::copy() const {
  return std::make_unique<StaticPoints>(*this);
}

std::unique_ptr<Workload> StaticPoints::restarted(const Settings& settings) const {
  return std::make_unique<StaticPoints>(set_, settings);
}

bool StaticPoints::step(const std::atomic<bool>& cancel) {
  const Stopwatch whole;
  if (!observe(cancel)) return false;
  frame_.buildMs = search_.buildMs();
  frame_.queryMs = search_.queryMs();
  frame_.frameMs = whole.elapsedMs();
  frame_.steps = 1;
  frame_.settings = settings_;
  frame_.settings.threads = threadCount();
  endFrame(lastFrame().frame + 1);
  return true;
}

bool StaticPoints::observe(const std::atomic<bool>& cancel) {
  return search_.update(cloud(), settings_.search, cancel);
}

// Without ids: told who is who, an incremental method would have nothing to do.
PointCloud StaticPoints::cloud() const {
  return {sorted_->points, set_->dimensions, static_cast<float>(settings_.radius), {}, &bounds()};
}

std::string StaticPoints::checksum() const {
  Checksum sum;
  for (const Point& point : sorted_->points) {
    for (int axis = 0; axis < set_->dimensions; ++axis) {
      sum.add(point[axis]);
      sum.add(0);  // Its velocity, as for water.
    }
  }
  return fmt::format("{:016x}", sum.value);
}

}  // namespace sphlab
