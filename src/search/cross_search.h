#pragma once

#include "search/hashing/flat_hash.h"
#include "search/neighbor_search.h"

namespace sphlab {

// Searches the points of one set against those of another, which is only read and may stay as it
// is.
class CrossSearch {
 public:
  // Lists, for each of `centers`, the points of `fixed` that are closer than the centers' radius.
  // The radii are as in ListQuery. Throws as NeighborSearch::update does.
  void find(const NeighborSearch& fixed, const PointCloud& centers, NeighborLists& lists,
            const OwnRadius* pointRadii = nullptr, const OwnRadius* centerRadii = nullptr) {
    // Sorted into the same cells, centers that need the same candidates come in one batch.
    const float width = std::max(fixed.layout().grid.width(), centers.radius / 2);
    sorted_.build(centers, HashLayout({centers.points, centers.dimensions, width}, {}));
    finder_.find({fixed.method(), sorted_.points(), centers.radius, pointRadii, centerRadii},
                 lists);
  }

  std::size_t memoryBytes() const { return sorted_.memoryBytes() + finder_.memoryBytes(); }

 private:
  FlatHash sorted_;
  ListFinder finder_;
};

}  // namespace sphlab
