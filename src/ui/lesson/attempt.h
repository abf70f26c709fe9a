#pragma once

#include "io/scenes/challenge_file.h"
#include "search/inspect/hash_statistics.h"
#include "search/inspect/occupied_cells.h"

namespace sphlab {

// What some settings make of a challenge's points.
struct Attempt {
  Attempt(const Challenge& challenge, const SearchSettings& tried);

  SearchSettings settings;
  HashLayout layout;
  std::vector<OccupiedCells::Entry> cells;
  TableStatistics table;
  ChallengeCounts counts;
};

}  // namespace sphlab
