#pragma once

#include <cstdint>
#include <span>

#include "core/array.h"
#include "core/sorting/key_range.h"

namespace sphlab {

// A stable, threaded counting sort, in the caller's arrays. `starts` has an element for each key
// and one more, and the others one for each item. See CountingSort for the results.
struct SortArrays {
  std::span<std::uint32_t> starts;
  std::span<std::uint32_t> order;
  std::span<std::uint32_t> ranks;
};
void countingSort(std::span<const std::uint32_t> keys, const SortArrays& arrays, KeyRanges& ranges);

// The same with arrays of its own. It allocates only when the sizes change.
class CountingSort {
 public:
  // Every key must be below `keyCount`.
  void sort(std::span<const std::uint32_t> keys, std::uint32_t keyCount);

  // The items with key k are order()[starts()[k]] up to order()[starts()[k + 1]], ascending.
  std::span<const std::uint32_t> starts() const { return starts_; }
  std::span<const std::uint32_t> order() const { return order_; }

  std::size_t memoryBytes() const {
    return bytesHeld(starts_, order_, ranks_) + ranges_.memoryBytes();
  }

 private:
  Array<std::uint32_t> starts_;
  Array<std::uint32_t> order_;
  Array<std::uint32_t> ranks_;
  KeyRanges ranges_;
};

}  // namespace sphlab
