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
  // A vector of candidates.
  struct Stretch {
    std::uint32_t place;
    std::uint32_t lanes;  // A bit for each candidate that is not yet ruled out.
  };

  FilterScratch() {
    constexpr std::size_t kUsual = 4096;
    for (Array<float>& axis : nearAxes) axis.resize(kUsual);
    nearIndices.resize(kUsual);
    stretches.resize(kUsual);
    hits.resize(kUsual);
  }

  std::size_t memoryBytes() const {
    return candidates.memoryBytes() +
           bytesHeld(stretches, nearAxes[0], nearAxes[1], nearAxes[2], nearIndices, hits);
  }

  Candidates candidates;
  Array<Stretch> stretches;
  // The candidates within a radius of the batch's bounding box.
  std::array<Array<float>, 3> nearAxes;
  Array<std::uint32_t> nearIndices;
  // For each point of the batch and each vector of near candidates, the lanes that are neighbors.
  Array<std::uint16_t> hits;

  NeighborLists::Writer writer;
};

// Writes the lists of a block, not empty, of the method's arranged points. Stops early when
// `cancel` is set or the lists overflow.
void listNeighbors(const SearchMethod& method, Range block, float radius, FilterScratch& scratch,
                   const std::atomic<bool>& cancel);

// The same from shortlists.
void listNeighbors(const ArrangedPoints& points, const Shortlists& shortlists, Range block,
                   float radius, FilterScratch& scratch);

// The points closer than `radius` to `center`. The result lives in `scratch`.
std::span<const std::uint32_t> pointsWithin(const SearchMethod& method, Point center, float radius,
                                            FilterScratch& scratch);

}  // namespace sphlab
