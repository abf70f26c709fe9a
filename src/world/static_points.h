#pragma once

#include <functional>

#include "world/workload.h"

namespace sphlab {

struct PointSet {
  std::string name;
  std::string description = {};
  std::string columns = {};  // Of the file, if the user chose them.
  int dimensions = 3;
  Array<Point> points;
  // Throws InputError for a radius at which the points would give wrong pairs.
  std::function<void(double)> requireRadius = [](double) {};
};

// Points that never move, searched at settings.radius. A frame is one search.
class StaticPoints final : public Workload {
 public:
  // Throws InputError.
  StaticPoints(std::shared_ptr<const PointSet> set, const Settings& settings);

  std::unique_ptr<Workload> copy() const override;
  std::unique_ptr<Workload> restarted(const Settings& settings) const override;
  using Workload::observe;
  using Workload::step;
  bool step(const std::atomic<bool>& cancel) override;
  bool observe(const std::atomic<bool>& cancel) override;
  PointCloud cloud() const override;
  std::string checksum() const override;

  const PointSet& set() const { return *set_; }
  // The points are in spatial order, as in a simulation. This is where each stands in the set.
  std::span<const std::uint32_t> rows() const { return sorted_->rows; }
  // All that the points reach.
  const Box& bounds() const { return sorted_->bounds; }

 private:
  struct Sorted {
    Array<Point> points;
    std::vector<std::uint32_t> rows;
    Box bounds;
  };

  std::shared_ptr<const PointSet> set_;
  std::shared_ptr<const Sorted> sorted_;
};

}  // namespace sphlab
