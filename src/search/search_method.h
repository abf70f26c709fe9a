#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "search/arranged_points.h"
#include "search/point_cloud.h"
#include "search/runs.h"
#include "search/search_settings.h"

namespace sphlab {

// A method only proposes candidates. The distance test is shared: see distance_filter.h.
class SearchMethod {
 public:
  virtual ~SearchMethod() = default;

  virtual void build(const PointCloud& cloud, const SearchSettings& settings) = 0;

  virtual const ArrangedPoints& points() const = 0;

  // Adds runs that hold every point inside `reach`, and no point twice. A run does not end
  // inside a group. Thread-safe.
  virtual void propose(const Box& reach, Runs& runs) const = 0;

  virtual std::size_t memoryBytes() const = 0;
};

struct SearchMethodInfo {
  std::string_view name;
  std::string_view help;
  bool hasTable;  // Whether the hash, cell size and table size apply.
  std::unique_ptr<SearchMethod> (*create)();
};

// The first is the default.
std::span<const SearchMethodInfo> searchMethods();

}  // namespace sphlab
