#include "app/neighbors_job.h"

#include "core/stopwatch.h"
#include "search/spatial_order.h"

namespace sphlab {

void NeighborsInput::sortSpatially(float cellWidth) {
  SpatialOrder sorter;
  for (const Range set : {Range{0, firstCount()}, Range{firstCount(), points.size()}}) {
    const auto own = std::span(points).subspan(set.begin, set.end - set.begin);
    const auto order = sorter.sort({own, dimensions, cellWidth}, boundsOf(own));
    const auto reorder = [&](auto& values) {
      const std::vector old(values.data() + set.begin, values.data() + set.end);
      for (std::size_t k = 0; k < order.size(); ++k) values[set.begin + k] = old[order[k]];
    };
    reorder(points);
    if (radii) reorder(*radii);
  }
}

NeighborsJob::Times NeighborsJob::run() {
  const auto cloudOf = [&](std::span<const Point> points) {
    return PointCloud{points, input_.dimensions, input_.radius};
  };
  if (input_.radii) {
    // Two sets are searched as one, and partnersOf drops the pairs within each.
    ownRadii_.update(cloudOf(input_.points), *input_.radii, settings_);
    return {ownRadii_.buildMs(), ownRadii_.queryMs()};
  }
  if (!input_.secondStart) {
    search_.update(cloudOf(input_.points), settings_);
    return {search_.buildMs(), search_.queryMs()};
  }
  search_.build(cloudOf(std::span(input_.points).subspan(input_.firstCount())), settings_);
  const Stopwatch query;
  cross_.find(search_, cloudOf(std::span(input_.points).first(input_.firstCount())), crossLists_);
  return {search_.buildMs(), query.elapsedMs()};
}

const NeighborLists& NeighborsJob::lists() const {
  if (input_.radii) return ownRadii_.lists();
  return input_.secondStart ? crossLists_ : search_.lists();
}

std::vector<std::uint32_t> NeighborsJob::partnersOf(std::size_t i) const {
  // Where the second set's indices start in the lists.
  const auto offset = static_cast<std::uint32_t>(input_.radii ? input_.secondStart.value_or(0) : 0);
  const std::size_t least = input_.secondStart ? offset : i + 1;
  std::vector<std::uint32_t> partners;
  for (const std::uint32_t j : lists()[i]) {
    if (j >= least) partners.push_back(j - offset);
  }
  return partners;
}

std::uint64_t NeighborsJob::pairCount() const {
  if (!input_.secondStart) return lists().pairCount();
  std::uint64_t pairs = 0;
  for (std::size_t i = 0; i < input_.firstCount(); ++i) pairs += partnersOf(i).size();
  return pairs;
}

float NeighborsJob::cellWidth() const {
  if (input_.radii) return ownRadii_.usualRadius();
  return settings_.cellSize == kAutoCellSize ? search_.layout().grid.width() : input_.radius;
}

std::size_t NeighborsJob::memoryBytes() const {
  if (input_.radii) return ownRadii_.memoryBytes();
  return search_.memoryBytes() +
         (input_.secondStart ? cross_.memoryBytes() + crossLists_.memoryBytes() : 0);
}

}  // namespace sphlab
