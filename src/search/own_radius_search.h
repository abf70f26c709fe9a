// A search in which each point has a radius of its own, by a hierarchical grid. Points of about the
// same radius form a level, with cells to match. A point searches its own level and the coarser
// ones, so no query spans many cells, and is told who in the finer ones found it.
#pragma once

#include <deque>

#include "search/cross_search.h"

namespace sphlab {

class OwnRadiusSearch {
 public:
  // Lists the pairs that are closer than the larger of their radii. The cloud's radius is not used,
  // and each of `radii` is from kMinRadius to kMaxRadius. Throws as NeighborSearch::update does.
  void update(const PointCloud& cloud, std::span<const float> radii,
              const SearchSettings& settings);

  const NeighborLists& lists() const { return levels_.size() == 1 ? levels_[0].own : lists_; }
  // The largest radius of the level that has the most points.
  float usualRadius() const;

  double buildMs() const { return buildMs_; }
  double queryMs() const { return queryMs_; }
  std::size_t memoryBytes() const;

 private:
  struct Level {
    Range places;  // In points_. The finer levels come after.
    float radius = 0;
    NeighborSearch search;
    NeighborLists own;
    NeighborLists ofFiner;  // For each finer point, its neighbors in this level.
  };

  void chooseLevels(const PointCloud& cloud, std::span<const float> radii);
  bool oneLevelServes(const PointCloud& cloud, std::span<const float> radii);
  void sortByLevel(const PointCloud& cloud, std::span<const float> radii);
  void reverseFinerLists();
  void joinLists();

  std::deque<Level> levels_;  // The coarsest first.
  NeighborSearch probe_;
  Array<std::uint32_t> levelOfPoint_;
  CountingSort byLevel_;
  Array<Point> points_;
  Array<OwnRadius> radii_;
  ListFinder finder_;
  CrossSearch cross_;

  // The pairs of two levels. Those of the finer point at place p start at firstCoarser_[p].
  Array<std::uint32_t> firstCoarser_;
  Array<std::uint32_t> coarser_;
  Array<std::uint32_t> finer_;
  CountingSort byCoarser_;

  Array<std::uint32_t> lengths_;
  NeighborLists lists_;
  double buildMs_ = 0;
  double queryMs_ = 0;
};

}  // namespace sphlab
