// The one distance test, which turns any method's candidates into neighbors.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>

#include "core/array.h"
#include "core/parallel.h"
#include "search/neighbor_lists.h"
#include "search/search_method.h"

namespace sphlab {

// One thread's working memory.
struct alignas(kCacheLine) FilterScratch {
  FilterScratch() { reserve(4096); }

  void reserve(std::size_t size) {
    for (Array<float>& axis : nearAxes) axis.resize(size);
    nearIndices.resize(size);
  }

  std::size_t memoryBytes() const {
    return runs.memoryBytes() + bytesHeld(nearAxes[0], nearAxes[1], nearAxes[2], nearIndices);
  }

  Runs runs;
  // The candidates within a radius of the group's bounding box.
  std::array<Array<float>, 3> nearAxes;
  Array<std::uint32_t> nearIndices;

  NeighborLists::Writer writer;
  std::uint64_t candidates = 0;  // Summed over the points listed, each not counting itself.
};

// Writes the lists of one block of the method's arranged points. Stops early when `cancel` is set
// or the lists overflow.
void listNeighbors(const SearchMethod& method, Range block, float radius, FilterScratch& scratch,
                   const std::atomic<bool>& cancel);

// The points closer than `radius` to `center`. The result lives in `scratch`.
std::span<const std::uint32_t> pointsWithin(const SearchMethod& method, const Point& center,
                                            float radius, FilterScratch& scratch);

}  // namespace sphlab
