#include "search/neighbor_lists.h"

#include <cmath>
#include <limits>
#include <string>

#include "core/error.h"
#include "core/system/system.h"

namespace sphlab {

std::size_t NeighborLists::mostEntries() {
  static const std::size_t memory = physicalMemoryBytes();
  return std::min<std::size_t>(std::numeric_limits<std::uint32_t>::max(),
                               memory / 2 / sizeof(std::uint32_t));
}

void NeighborLists::failToFit(double entries, std::size_t points) {
  const auto megabytes = [](double count) {
    return std::to_string(std::llround(count * sizeof(std::uint32_t) / 1e6)) + " MB";
  };
  throw InputError("the neighbor lists would not fit in memory: with about " +
                   std::to_string(std::llround(entries / static_cast<double>(points))) +
                   " neighbors a point they need " + megabytes(entries) +
                   " or more, and the limit is " + megabytes(static_cast<double>(mostEntries())) +
                   "; use a smaller radius");
}

void NeighborLists::layOut(std::span<const std::uint32_t> lengths) {
  resizeForOverwrite(places_, lengths.size());
  std::size_t entries = 0;
  for (std::size_t point = 0; point < lengths.size(); ++point) {
    places_[point] = {static_cast<std::uint32_t>(entries), lengths[point]};
    entries += lengths[point];
  }
  if (entries > mostEntries()) failToFit(static_cast<double>(entries), lengths.size());
  setCapacity(entries);
}

}  // namespace sphlab
