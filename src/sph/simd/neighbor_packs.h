#pragma once

#include <cstdint>

#include "search/neighbor_lists.h"
#include "sph/particles/particles.h"

namespace sphlab {

// Packs that a thread takes at a time.
inline constexpr std::size_t kPacksPerBlock = 16;

// The neighbor lists as solvers read them, in groups of as many particles as a vector has lanes.
// Row k of a group holds the k-th neighbor of each, so sums over neighbors stay within a lane. Each
// list is in ascending order, which makes those sums, and so the water, independent of how the
// neighbors were found.
class NeighborPacks {
 public:
  // An entry is a particle's index times this: its offset, in floats, in an array of Points.
  static constexpr std::uint32_t kEntryScale = 4;

  // Shorter lists are filled up with particle `filler`, which must be above every other index.
  void assign(const NeighborLists& lists, std::size_t filler);

  const Array<std::uint32_t>& entries() const { return entries_; }
  std::size_t width() const { return std::size_t{1} << widthBits_; }  // Of a row.
  Range entriesOf(std::size_t group) const {
    return {std::size_t{rows_[group].begin} << widthBits_,
            std::size_t{rows_[group].end} << widthBits_};
  }

  // Calls visit(index, its place in entries()) for one particle's list.
  template <class Visit>
  void forEachEntryOf(std::size_t particle, const Visit& visit) const {
    const Range stretch = entriesOf(particle >> widthBits_);
    for (std::size_t entry = stretch.begin + (particle & (width() - 1));
         entry < stretch.end && entries_[entry] != filler_ * kEntryScale; entry += width())
      visit(std::size_t{entries_[entry] / kEntryScale}, entry);
  }
  template <class Visit>
  void forEachOf(std::size_t particle, const Visit& visit) const {
    forEachEntryOf(particle, [&](std::size_t other, std::size_t) { visit(other); });
  }

  std::size_t memoryBytes() const { return bytesHeld(rows_, rowsBeforeBlock_, entries_); }

 private:
  bool isSorted(std::size_t group) const;

  struct Rows {
    std::uint32_t begin;
    std::uint32_t end;
  };

  int widthBits_ = 0;
  std::size_t filler_ = 0;
  Array<Rows> rows_;  // Of each group.
  Array<std::uint32_t> rowsBeforeBlock_;
  Array<std::uint32_t> entries_;
};

}  // namespace sphlab
