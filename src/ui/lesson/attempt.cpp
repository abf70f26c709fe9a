#include "ui/lesson/attempt.h"

#include <cmath>
#include <set>

#include "ui/lesson/walkthrough.h"

namespace sphlab {

Attempt::Attempt(const Challenge& challenge, const SearchSettings& tried) : settings(tried) {
  const PointCloud cloud{challenge.points, 2, 1};
  NeighborSearch search;
  search.update(cloud, settings);
  layout = search.layout();
  table = describeSearch(search).table;
  const OccupiedCells occupied(search.method().points(), layout);
  cells.assign(occupied.all().begin(), occupied.all().end());

  std::set<std::uint32_t> markedSlots;
  for (const Cell& cell : challenge.marked) markedSlots.insert(layout.slotOf(cell));
  counts = {.tableSize = static_cast<double>(table.tableSize),
            .occupiedSlots = static_cast<double>(table.occupiedSlots),
            .collidingPairs = static_cast<double>(table.collidingPairs),
            .sameHashPairs = static_cast<double>(table.sameHashPairs),
            .markedSlots = static_cast<double>(markedSlots.size())};

  // As in the walk-through. The real search shares cells between points in ways that may change.
  Walkthrough textbook;
  textbook.build(cloud, layout);
  for (std::uint32_t i = 0; i < textbook.size(); ++i) {
    counts.candidates += static_cast<double>(textbook.candidatesOf(i));
    counts.cellsVisited += textbook.cellsAround(i).count();
  }
  // A goal judges the figure that is shown.
  for (double* mean : {&counts.candidates, &counts.cellsVisited})
    *mean = std::round(10 * *mean / textbook.size()) / 10;
}

}  // namespace sphlab
