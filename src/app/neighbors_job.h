#pragma once

#include <vector>

#include "io/points/point_file.h"
#include "search/own_radius_search.h"

namespace sphlab {

// What `sphlab neighbors` searches: one set or two, with one radius or a radius for each point.
struct NeighborsInput {
  Array<Point> points;  // The first set, and then the second.
  std::optional<std::size_t> secondStart;
  int dimensions = 3;
  float radius = 1;  // Unless there are radii.
  std::optional<std::vector<float>> radii;

  std::size_t firstCount() const { return secondStart.value_or(points.size()); }

  // Sorts each set by position, for cells of this width.
  void sortSpatially(float cellWidth);
};

class NeighborsJob {
 public:
  struct Times {
    double buildMs;
    double queryMs;
  };

  // `input` must outlive this, and may change between runs.
  NeighborsJob(const NeighborsInput& input, const SearchSettings& settings)
      : input_(input), settings_(settings) {}

  // A full rebuild, with all lists.
  Times run();

  // Who forms a pair with point i of the first set: rows of the second set if there is one, or else
  // later rows of the first.
  std::vector<std::uint32_t> partnersOf(std::size_t i) const;
  std::uint64_t pairCount() const;

  // Null with a radius for each point, where there is one for each level.
  const NeighborSearch* search() const { return input_.radii ? nullptr : &search_; }
  float cellWidth() const;
  std::size_t memoryBytes() const;

 private:
  const NeighborLists& lists() const;

  const NeighborsInput& input_;
  SearchSettings settings_;
  NeighborSearch search_;
  CrossSearch cross_;
  NeighborLists crossLists_;
  OwnRadiusSearch ownRadii_;
};

}  // namespace sphlab
