#include "core/sorting/counting_sort.h"

#include <algorithm>
#include <utility>

#include "core/contract.h"

namespace sphlab {

void CountingSort::sort(std::span<const std::uint32_t> keys, std::uint32_t keyCount) {
  resizeForOverwrite(starts_, std::size_t{keyCount} + 1);
  resizeForOverwrite(order_, keys.size());
  resizeForOverwrite(ranks_, keys.size());
  countingSort(keys, {starts_, order_, ranks_}, ranges_);
}

void countingSort(std::span<const std::uint32_t> keys, const SortArrays& arrays,
                  KeyRanges& ranges) {
  const auto keyCount = static_cast<std::uint32_t>(arrays.starts.size() - 1);
  SPHLAB_EXPECT(keys.empty() || std::ranges::max(keys) < keyCount);
  arrays.starts.back() = static_cast<std::uint32_t>(keys.size());

  ranges.forEach(keys, keyCount, [&](const KeyRanges::Part& part) {
    std::uint32_t* const starts = arrays.starts.data();
    std::uint32_t* const order = arrays.order.data();

    // Count, and note each item's rank among those of its key.
    std::fill(starts + part.low, starts + part.high, 0);
    std::uint32_t* rank = arrays.ranks.data() + part.itemsBefore;
    part.forEachItem([&](std::uint32_t item) { *rank++ = starts[keys[item]]++; });

    // Prefix sum: each count becomes the start of its key's items.
    std::uint32_t sum = part.itemsBefore;
#pragma GCC unroll 8
    for (std::uint32_t& start : std::span(starts + part.low, starts + part.high))
      sum += std::exchange(start, sum);

    // Scatter. In one loop, each item's loads would wait for the store of the item before.
    rank = arrays.ranks.data() + part.itemsBefore;
    part.forEachItem([&](std::uint32_t item) { *rank++ += starts[keys[item]]; });
    rank = arrays.ranks.data() + part.itemsBefore;
    part.forEachItem([&](std::uint32_t item) { order[*rank++] = item; });
  });
}

}  // namespace sphlab
