#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "search/arranged_points.h"
#include "search/hash_layout.h"
#include "search/point_cloud.h"
#include "search/runs.h"

namespace sphlab {

// A method only proposes candidates. The distance test is shared: see distance_filter.h.
class SearchMethod {
 public:
  virtual ~SearchMethod() = default;

  // Keeps a copy of all it needs, and fills points(). Takes from `layout` what applies to it.
  virtual void build(const PointCloud& cloud, const HashLayout& layout) = 0;

  // Adds every point inside `reach`, and no point twice. Thread-safe.
  virtual void propose(const Box& reach, Runs& runs) const = 0;

  // For an incremental method: how many points the last build had to move.
  virtual std::optional<std::size_t> movedPoints() const { return std::nullopt; }

  const ArrangedPoints& points() const { return points_; }
  std::size_t memoryBytes() const { return points_.memoryBytes() + ownBytes(); }

 protected:
  virtual std::size_t ownBytes() const = 0;

  ArrangedPoints points_;
};

struct SearchMethodInfo {
  std::string_view name;
  std::string_view help;
  std::unique_ptr<SearchMethod> (*create)();
  // Which of the settings apply: the cell size, the hash, the table size.
  bool hasCells = false;
  bool hasHash = false;
  bool hasTable = false;
};

// The first is the default.
std::span<const SearchMethodInfo> searchMethods();

}  // namespace sphlab
