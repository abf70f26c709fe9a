#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "search/neighbor_search.h"

namespace sphlab {

struct TableStatistics {
  std::uint32_t tableSize = 0;
  std::size_t occupiedCells = 0;
  std::size_t occupiedSlots = 0;
  std::size_t sharingCells = 0;      // Occupied cells whose slot holds another one.
  std::uint64_t collidingPairs = 0;  // Of occupied cells with the same slot.
  std::uint64_t sameHashPairs = 0;   // Those of them that would collide in a table of any size.
  std::size_t longestSlot = 0;       // In points.

  // Bin b counts the slots that hold more than b x binWidth points, and at most (b + 1) x binWidth.
  std::array<std::size_t, 24> histogram{};
  std::size_t binWidth = 1;

  double loadFactor() const { return static_cast<double>(occupiedCells) / tableSize; }
};

// What a method proposed, as means per point.
struct CandidateStatistics {
  double neighbors = 0;
  double tooFar = 0;
  double collisions = 0;  // From a cell that was not asked for but shares a slot with one that was.
  double cellsVisited = 0;  // Within the reach of the point's query. 0 for a method without cells.

  double total() const { return neighbors + tooFar + collisions; }
};

struct SearchStatistics {
  bool hasTable = false;
  TableStatistics table;  // Without a table, only the occupied cells, if the method has cells.
  std::optional<std::size_t> movedPoints;
  CandidateStatistics candidates;
  std::optional<DeviceStatistics> device;
  std::size_t memoryBytes = 0;
};

// Describes the last completed update. This is counted apart from the search, so that looking does
// not change its timings. All is exact, except that in a large cloud the candidates, and all their
// parts, are counted for one sample of the points.
SearchStatistics describeSearch(const NeighborSearch& search);

// How many other points the method proposes for a point's cell or leaf, on average. It is exact if
// there are no more points than `samples`.
double candidatesPerPoint(const NeighborSearch& search, std::size_t samples);

}  // namespace sphlab
