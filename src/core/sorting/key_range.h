// Threads fill a table by taking a range of its keys each. That needs no atomics, and no histogram
// for each thread, which would not fit for a large table. So that no thread reads all the items,
// each block of items is first dealt into a pile for each range.
#pragma once

#include <cstdint>
#include <span>

#include "core/array.h"
#include "core/function_ref.h"

namespace sphlab {

class KeyRanges {
 public:
  static constexpr std::uint32_t kBlock = 4096;  // Items dealt at a time.

  struct Part {
    std::uint32_t low;  // The keys from low up to, but not including, high.
    std::uint32_t high;
    std::uint32_t itemsBefore;  // With a lower key.
    const KeyRanges& all;
    std::size_t number;

    // Calls visit(position) for the items with these keys, in ascending order.
    template <class Visit>
    void forEachItem(const Visit& visit) const {
      for (std::size_t block = 0; block < all.blockCount_; ++block) {
        const auto first = static_cast<std::uint32_t>(block * kBlock);
        const std::uint16_t* const pile = all.pilesOf(block) + number;
        for (const std::uint16_t item : std::span(&all.dealt_[first] + pile[0], pile[1] - pile[0]))
          visit(first + item);
      }
    }
  };

  // Cuts the keys below `keyCount` into ranges, and calls `work` on each in parallel.
  void forEach(std::span<const std::uint32_t> keys, std::uint32_t keyCount,
               FunctionRef<void(const Part&)> work);

  std::size_t memoryBytes() const { return bytesHeld(dealt_, pileStarts_); }

 private:
  const std::uint16_t* pilesOf(std::size_t block) const {
    return &pileStarts_[block * (rangeCount_ + 1)];
  }

  // Both count from the start of their block.
  Array<std::uint16_t> dealt_;
  Array<std::uint16_t> pileStarts_;
  std::size_t blockCount_ = 0;
  std::size_t rangeCount_ = 0;
};

}  // namespace sphlab
