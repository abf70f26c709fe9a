#pragma once

#include "core/sorting/counting_sort.h"

namespace sphlab {

// A stable, threaded sort of wide keys: one counting sort for each digit.
class RadixSort {
 public:
  // Sorts `keys` in place. Only their lowest `bits` bits may be set.
  void sort(Array<std::uint64_t>& keys, int bits);

  // Where each of the sorted keys came from.
  std::span<const std::uint32_t> order() const { return order_; }

  std::size_t memoryBytes() const {
    return pass_.memoryBytes() + bytesHeld(digits_, order_, spareKeys_);
  }

 private:
  CountingSort pass_;
  Array<std::uint32_t> digits_;
  Array<std::uint32_t> order_;
  Array<std::uint64_t> spareKeys_;
};

}  // namespace sphlab
