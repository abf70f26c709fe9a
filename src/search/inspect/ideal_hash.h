// Theory to set beside the statistics: what to expect, on average, of an ideal random hash, with
// which each occupied cell draws its slot at random.
#pragma once

#include <string>

#include "search/inspect/hash_statistics.h"

namespace sphlab {

// Each is the member of TableStatistics with that name, for so many occupied cells in a table of so
// many slots. The load is cells / slots.
double idealOccupiedSlots(double cells, double slots);
double idealSharingCells(double cells, double slots);
double idealCollidingPairs(double cells, double slots);

// Points that are strewn evenly and at random, far from any edge.
struct EvenCloud {
  std::size_t points = 0;
  int dimensions = 3;
  double neighbors = 0;  // Of a point, on average. It gives the density.
};

// For cells `cellSize` radii wide. `slots` is 0 for a method without a table.
CandidateStatistics idealCandidates(const EvenCloud& cloud, double cellSize, double slots);

// Each is one line on how a measurement differs from theory, and why. Such as "40 times the
// collisions of a random hash: the multipliers share a factor with the table size".
std::string explainCollisions(const TableStatistics& table, const HashLayout& layout);
std::string explainCandidates(const CandidateStatistics& measured,
                              const CandidateStatistics& ideal);

}  // namespace sphlab
