// The one distance test, which turns any method's candidates into neighbors.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "core/array.h"
#include "core/parallel.h"
#include "search/filter/point_columns.h"
#include "search/neighbor_lists.h"
#include "search/search_method.h"

namespace sphlab {

// How far from a batch's middle its near candidates reach, where they are tested in 16 bits. The
// room left up to 2^15 keeps offsets that wrap, and the last word's filler, clear misses.
inline constexpr float kMostSteps = 32000;

// One thread's working memory.
struct alignas(kCacheLine) FilterScratch {
  // Nearby centers, which share one set of candidates.
  struct Batch {
    Range places;
    Box box;
  };

  FilterScratch() {
    constexpr std::size_t kUsual = 1024;
    batches.resize(kUsual / 4);
    places.resize(kUsual);
    lanes.resize(kUsual);
    near.reserve(kUsual, 3);
    nearShorts.resize(3 * kUsual);
    hits.resize(2 * kUsual);
    notes.resize(2 * kUsual);
  }

  std::size_t memoryBytes() const {
    return candidates.memoryBytes() + near.memoryBytes() +
           bytesHeld(batches, places, lanes, nearLimits, nearNames, nearShorts, hits, notes);
  }

  Array<Batch> batches;
  Candidates candidates;
  // For each vector of candidates: where it starts, and a bit for each that is not yet ruled out.
  Array<std::uint32_t> places;
  Array<std::uint32_t> lanes;
  PointColumns near;  // The candidates within a radius of the batch's box.
  Array<float> nearLimits;
  Array<std::uint32_t> nearNames;
  Array<std::int16_t> nearShorts;
  int batchesInFloats = 0;     // For so many more, testInShorts declines.
  Array<std::uint16_t> hits;   // The memory of HitRows.
  Array<std::uint32_t> notes;  // See writeHitVectors.

  NeighborLists::Writer writer;
};

// Of a point that has a radius of its own.
struct OwnRadius {
  float limit;         // The radius squared.
  std::uint32_t name;  // What lists hold in place of its index.
};

// Asks for a list for each of `centers`: the points of `method` that are closer than `radius`.
struct ListQuery {
  const SearchMethod& method;
  const ArrangedPoints& centers;
  float radius;
  // Both or neither, by index. A pair must then be closer than the larger of its two radii, and
  // none may exceed `radius`.
  const OwnRadius* pointRadii = nullptr;
  const OwnRadius* centerRadii = nullptr;

  // Then no point is listed as its own neighbor.
  bool isOfOwnPoints() const { return &centers == &method.points(); }
};

// Writes the lists of a block, not empty, of the centers. Stops early when `cancel` is set or the
// lists overflow.
void listNeighbors(const ListQuery& query, Range block, FilterScratch& scratch,
                   const std::atomic<bool>& cancel);

// The same from shortlists.
void listNeighbors(const ArrangedPoints& points, const Shortlists& shortlists, Range block,
                   float radius, FilterScratch& scratch);

// A few nearby centers, and all points within the radius of any of them, among some others.
struct NearBatch {
  const ArrangedPoints& centers;
  Range places;
  const PointColumns& near;  // With a vector of readable slack.
  std::size_t nearCount;
};
using BatchVisitor = FunctionRef<void(const NearBatch&)>;

// Visits those of a block.
void visitBatches(const ListQuery& query, Range block, FilterScratch& scratch, BatchVisitor visit);

// The points closer than `radius` to `center`. The result lives in `scratch`.
std::span<const std::uint32_t> pointsWithin(const SearchMethod& method, Point center, float radius,
                                            FilterScratch& scratch);

}  // namespace sphlab
