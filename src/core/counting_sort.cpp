#include "core/counting_sort.h"

#include <algorithm>

#include "core/key_range.h"

namespace sphlab {

void CountingSort::sort(std::span<const std::uint32_t> keys, std::uint32_t keyCount) {
  resizeForOverwrite(starts_, std::size_t{keyCount} + 1);
  resizeForOverwrite(order_, keys.size());
  starts_[keyCount] = static_cast<std::uint32_t>(keys.size());

  forEachKeyRange(keys, keyCount, members_, [&](const KeyRange& range) {
    const auto [low, high, itemsBefore, members] = range;
    std::uint32_t* const starts = starts_.data();

    // Count.
    std::fill(starts + low, starts + high, 0);
    for (const std::uint32_t item : members) ++starts[keys[item]];

    // Prefix sum: each entry becomes the end of its key's items.
    std::uint32_t end = itemsBefore;
    for (std::uint32_t key = low; key < high; ++key) starts[key] = end += starts[key];

    // Scatter. Going backwards keeps equal keys in order and turns each end into a start.
    for (std::size_t k = members.size(); k-- > 0;) order_[--starts[keys[members[k]]]] = members[k];
  });
}

}  // namespace sphlab
