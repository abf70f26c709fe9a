#pragma once

#include "search/neighbor_lists.h"
#include "search/point_cloud.h"

namespace sphlab {

struct Verification {
  std::size_t points = 0;
  std::size_t checkedPoints = 0;  // An even sample, when all would take long.
  std::uint64_t neighbors = 0;    // That brute force found for those.
  std::uint64_t missing = 0;
  std::uint64_t surplus = 0;  // Listed wrongly, or more than once.

  bool passed() const { return missing == 0 && surplus == 0; }
};

// Checks `lists` against a plain loop over all pairs that shares nothing with the search.
Verification verifyLists(const PointCloud& cloud, const NeighborLists& lists);

}  // namespace sphlab
