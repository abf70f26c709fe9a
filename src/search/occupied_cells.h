#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "search/arranged_points.h"
#include "search/cell.h"

namespace sphlab {

// Which cells hold how many points. For looking at a search, not for making one.
class OccupiedCells {
 public:
  struct Entry {
    Cell cell;
    std::uint32_t points;
  };

  OccupiedCells(const ArrangedPoints& points, CellGrid grid);

  // Row by row.
  std::span<const Entry> all() const { return entries_; }

  std::size_t pointsIn(const CellRange& range) const;

 private:
  std::vector<Entry> entries_;
};

}  // namespace sphlab
