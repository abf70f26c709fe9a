// The flat hash on a handful of points, with every array kept for show. It uses the real hashes and
// the real counting sort. Its query is its own, and the only one that can be told to have the
// tutorials' bug.
#pragma once

#include <optional>
#include <vector>

#include "search/hashing/hash_layout.h"

namespace sphlab {

struct Walkthrough {
  // The radius and the cell size are both 1.
  static constexpr Box kArea{{-3, -2}, {3, 3}};
  static constexpr std::uint32_t kLargestTable = 19;

  struct Arrays {
    HashLayout layout;
    std::vector<Cell> cells;            // By point.
    std::vector<std::uint32_t> slots;   // By point.
    std::vector<std::uint32_t> counts;  // By slot.
    std::vector<std::uint32_t> starts;  // By slot, and one more.
    std::vector<std::uint32_t> order;   // The points, slot by slot.
  };

  struct Visit {
    Cell cell;
    std::uint32_t slot;
    bool isRepeat;  // An earlier cell of this query had the same slot.
  };

  struct Query {
    std::vector<Visit> visits;
    std::vector<int> timesTested;  // By point.
    std::vector<std::uint32_t> neighbors;

    int timesFound(std::uint32_t point) const;
    bool hasDuplicates() const;
  };

  Walkthrough();

  Arrays build() const;
  Query query(const Arrays& arrays, std::uint32_t point, bool withTutorialBug) const;

  // The first point, from `start` on and wrapping around, for which the bug finds a neighbor twice.
  std::optional<std::uint32_t> victimOfBug(std::uint32_t start) const;

  std::vector<Point> points;
  SearchSettings settings;
};

}  // namespace sphlab
