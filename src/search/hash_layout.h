#pragma once

#include "search/cell.h"
#include "search/search_settings.h"
#include "search/slot_map.h"

namespace sphlab {

// The settings made concrete for one cloud: where in a table each point goes.
struct HashLayout {
  CellGrid grid;
  std::size_t hash = 0;
  std::uint32_t tableSize = 1;

  HashLayout() = default;
  HashLayout(const SearchSettings& settings, float radius, std::size_t points)
      : grid(radius * static_cast<float>(settings.cellSize)),
        hash(settings.hash),
        tableSize(settings.tableSizeFor(points)) {}

  // For single look-ups. Loops should hoist withSlotMap.
  std::uint32_t slotOf(const Cell& cell) const {
    return withSlotMap(hash, tableSize, [&](auto slots) { return slots.slotOf(cell); });
  }
};

}  // namespace sphlab
