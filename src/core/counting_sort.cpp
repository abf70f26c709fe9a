// Each thread sorts the items of one range of keys. That needs no atomics, and no histogram per
// thread, which would not fit for a large table.
#include "core/counting_sort.h"

#include <algorithm>

#include "core/key_range.h"
#include "core/lanes.h"
#include "core/parallel.h"

namespace sphlab {

void CountingSort::sort(std::span<const std::uint32_t> keys, std::uint32_t keyCount) {
  constexpr std::size_t kMinWorkPerPart = 4096;
  const std::size_t parts = std::min(static_cast<std::size_t>(threadCount()),
                                     blockCount(keys.size() + keyCount, kMinWorkPerPart));
  resizeForOverwrite(starts_, std::size_t{keyCount} + 1);
  resizeForOverwrite(order_, keys.size());
  resizeForOverwrite(members_, keys.size() + parts * kMaxLanes);

  const auto firstKey = [&](std::size_t part) {
    return static_cast<std::uint32_t>(keyCount * part / parts);
  };
  parallelFor(parts, 1, [&](Range part, int) {
    sortKeyRange(keys, firstKey(part.begin), firstKey(part.end), part.begin);
  });
  starts_[keyCount] = static_cast<std::uint32_t>(keys.size());
}

void CountingSort::sortKeyRange(std::span<const std::uint32_t> keys, std::uint32_t low,
                                std::uint32_t high, std::size_t part) {
  const std::uint32_t first = low == 0 ? 0 : countKeysBelow(keys, low);
  std::uint32_t* const members = members_.data() + first + part * kMaxLanes;
  const std::uint32_t count = selectKeyRange(keys, low, high, members);
  std::uint32_t* const starts = starts_.data();

  // Count.
  std::fill(starts + low, starts + high, 0);
  for (std::uint32_t k = 0; k < count; ++k) ++starts[keys[members[k]]];

  // Prefix sum: each entry becomes the end of its key's items.
  std::uint32_t end = first;
  for (std::uint32_t key = low; key < high; ++key) starts[key] = end += starts[key];

  // Scatter. Going backwards keeps equal keys in order and turns each end into a start.
  for (std::uint32_t k = count; k-- > 0;) order_[--starts[keys[members[k]]]] = members[k];
}

}  // namespace sphlab
