// Batcher's merge exchange (Knuth, The Art of Computer Programming, algorithm 5.2.2M). Which items
// it compares does not depend on their values, so vector lanes can each sort a list of their own.
#pragma once

#include <array>
#include <bit>
#include <cstddef>

namespace sphlab {

// Calls order(i, j), with i < j, for each pair of `count` items that must be put in order.
template <class Order>
constexpr void forEachComparator(std::size_t count, const Order& order) {
  const std::size_t top = std::bit_ceil(count) / 2;
  for (std::size_t p = top; p > 0; p /= 2) {
    for (std::size_t q = top, r = 0, distance = p; distance > 0; distance = q - p, q /= 2, r = p) {
      for (std::size_t i = 0; i + distance < count; ++i) {
        if ((i & p) == r) order(i, i + distance);
      }
    }
  }
}

template <std::size_t Count>
inline constexpr auto kComparators = [] {
  constexpr std::size_t kSize = [] {
    std::size_t size = 0;
    forEachComparator(Count, [&](std::size_t, std::size_t) { ++size; });
    return size;
  }();
  std::array<std::array<std::size_t, 2>, kSize> pairs{};
  std::size_t next = 0;
  forEachComparator(Count, [&](std::size_t low, std::size_t high) { pairs[next++] = {low, high}; });
  return pairs;
}();

}  // namespace sphlab
