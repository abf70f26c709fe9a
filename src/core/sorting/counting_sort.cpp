#include "core/sorting/counting_sort.h"

#include <algorithm>
#include <numeric>

#include "core/contract.h"

namespace sphlab {

void CountingSort::sort(std::span<const std::uint32_t> keys, std::uint32_t keyCount) {
  SPHLAB_EXPECT(keys.empty() || std::ranges::max(keys) < keyCount);
  resizeForOverwrite(starts_, std::size_t{keyCount} + 1);
  resizeForOverwrite(order_, keys.size());
  starts_[0] = 0;

  ranges_.forEach(keys, keyCount, [&](const KeyRanges::Part& part) {
    std::uint32_t* const cursors = starts_.data() + 1;
    std::uint32_t* const order = order_.data();

    // Count.
    std::fill(cursors + part.low, cursors + part.high, 0);
    part.forEachItem([&](std::uint32_t item) { ++cursors[keys[item]]; });

    // Prefix sum: each count becomes the start of its key's items.
    std::exclusive_scan(cursors + part.low, cursors + part.high, cursors + part.low,
                        part.itemsBefore);

    // Scatter. That moves each cursor on to the start of the next key.
    part.forEachItem([&](std::uint32_t item) { order[cursors[keys[item]]++] = item; });
  });
}

}  // namespace sphlab
