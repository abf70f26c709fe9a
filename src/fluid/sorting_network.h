// Batcher's merge exchange (Knuth, The Art of Computer Programming, algorithm 5.2.2M). Which items
// it compares does not depend on their values, so vector lanes can each sort a list of their own.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace sphlab {

// Calls order(i, j), with i < j, for each pair of `count` items that must be put in order.
template <class Order>
void forEachComparator(std::size_t count, const Order& order) {
  const std::size_t top = std::bit_ceil(count) / 2;
  for (std::size_t p = top; p > 0; p /= 2) {
    for (std::size_t q = top, r = 0, distance = p; distance > 0; distance = q - p, q /= 2, r = p) {
      for (std::size_t i = 0; i + distance < count; ++i) {
        if ((i & p) == r) order(i, i + distance);
      }
    }
  }
}

struct Comparator {
  std::uint16_t low;
  std::uint16_t high;
};

inline constexpr std::size_t kMaxTabulatedNetwork = 64;

// The pairs of forEachComparator, each multiplied by kMaxLanes, for count <= kMaxTabulatedNetwork.
std::span<const Comparator> tabulatedNetwork(std::size_t count);

}  // namespace sphlab
