#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "search/filter/arranged_points.h"
#include "search/hashing/hash_layout.h"

namespace sphlab {

// Which cells hold how many points, and where they land in the table. For looking at a search, not
// for making one.
class OccupiedCells {
 public:
  struct Entry {
    Cell cell;
    std::uint32_t points = 0;
    std::uint32_t slot = 0;
    bool sharesSlot = false;  // With another occupied cell.
  };

  OccupiedCells(const ArrangedPoints& points, const HashLayout& layout);

  // Slot by slot.
  std::span<const Entry> all() const { return entries_; }

  // The points in each occupied slot.
  std::span<const std::uint32_t> slotSizes() const { return slotSizes_; }

 private:
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> slotSizes_;
};

}  // namespace sphlab
