#pragma once

#include <cstdint>

#include "search/neighbor_lists.h"
#include "sph/particles/particles.h"

namespace sphlab {

// Packs that a thread takes at a time.
inline constexpr std::size_t kPacksPerBlock = 16;

// The neighbor lists as solvers read them. Row k of a pack holds the k-th neighbor of each of its
// particles, so sums over neighbors stay within a lane. Each list is in ascending order, which
// makes those sums, and so the water, independent of how the neighbors were found.
class NeighborPacks {
 public:
  // An entry is a particle's index times this: its offset, in floats, in an array of Points.
  static constexpr std::uint32_t kEntryScale = 4;

  // Shorter lists are filled up with particle `filler`, which must be above every other index.
  void assign(const NeighborLists& lists, std::size_t filler);

  // The pack's stretch of entries(), kPackSize for each row.
  Range entriesOf(std::size_t pack) const {
    const Rows rows = rows_[pack];
    return {std::size_t{rows.begin} * kPackSize, std::size_t{rows.end} * kPackSize};
  }
  const Array<std::uint32_t>& entries() const { return entries_; }

  // Calls visit(index) for one particle's list.
  template <class Visit>
  void forEachOf(std::size_t particle, const Visit& visit) const {
    const Range stretch = entriesOf(particle / kPackSize);
    for (std::size_t entry = stretch.begin + particle % kPackSize;
         entry < stretch.end && entries_[entry] != filler_ * kEntryScale; entry += kPackSize)
      visit(std::size_t{entries_[entry] / kEntryScale});
  }

  std::size_t memoryBytes() const { return bytesHeld(rows_, rowsBeforeBlock_, entries_); }

 private:
  bool isSorted(std::size_t pack) const;

  struct Rows {
    std::uint32_t begin;
    std::uint32_t end;
  };

  std::size_t filler_ = 0;
  Array<Rows> rows_;  // Of each pack.
  Array<std::uint32_t> rowsBeforeBlock_;
  Array<std::uint32_t> entries_;
};

}  // namespace sphlab
