// What one point's query looked at.
#pragma once

#include <vector>

#include "search/neighbor_search.h"

namespace sphlab {

enum class Role : std::uint8_t { kNone, kSelected, kNeighbor, kTooFar, kCollision };

struct Inspection {
  struct SlottedCell {
    Cell cell;
    std::uint32_t slot;
  };

  Point position{};
  std::vector<SlottedCell> searched;   // Empty for a method without cells.
  std::vector<SlottedCell> intruding;  // Occupied, not searched, but in one of the same slots.
  std::size_t distinctSlots = 0;       // Among the searched cells.
  std::size_t neighbors = 0;
  std::size_t tooFar = 0;
  std::size_t collisions = 0;
};

// Asks the method of the last completed update for the candidates of `point`, which it shares with
// its group, and sorts them into `roles`. That has an entry for every point.
Inspection inspect(const NeighborSearch& search, std::uint32_t point, Array<Role>& roles);

}  // namespace sphlab
