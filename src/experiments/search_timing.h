#pragma once

#include <optional>

#include "core/function_ref.h"
#include "search/neighbor_search.h"

namespace sphlab {

// Medians over the repeats.
struct SearchTiming {
  double buildMs = 0;
  double queryMs = 0;
  double totalMs = 0;
};

// Times a full rebuild with all lists, after one untimed run in which the arrays grow. Without a
// number of repeats, takes up to 15 but stops after a second. `onProgress` gets 0 to 1.
SearchTiming timeSearch(NeighborSearch& search, const PointCloud& cloud,
                        const SearchSettings& settings, std::optional<std::size_t> repeats,
                        FunctionRef<void(double)> onProgress);

}  // namespace sphlab
