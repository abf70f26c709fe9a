#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace sphlab {

inline constexpr std::uint32_t kMaxTableSize = 1U << 26;

// None of these changes which neighbors are found, only how fast.
struct SearchSettings {
  std::size_t method = 0;       // Row of searchMethods().
  std::size_t hash = 0;         // Row of kHashFunctions.
  double cellSize = 1;          // In radii.
  std::uint32_t tableSize = 0;  // Slots; 0 chooses by the number of points.

  std::uint32_t tableSizeFor(std::size_t points) const {
    if (tableSize != 0) return tableSize;
    return std::bit_ceil(static_cast<std::uint32_t>(std::min<std::size_t>(points, kMaxTableSize)));
  }

  bool operator==(const SearchSettings&) const = default;
};

}  // namespace sphlab
