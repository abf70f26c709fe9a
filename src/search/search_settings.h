#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace sphlab {

inline constexpr std::uint32_t kMaxTableSize = 1U << 26;
inline constexpr double kMaxCellSize = 8;
inline constexpr double kAutoCellSize = 0;

enum class Combine : std::uint8_t { kXor, kAdd };

// A hash that multiplies each of a cell's coordinates, and combines the products. The defaults are
// Teschner's.
struct Multipliers {
  std::uint32_t x = 73856093;
  std::uint32_t y = 19349663;
  std::uint32_t z = 83492791;
  Combine combine = Combine::kXor;

  bool operator==(const Multipliers&) const = default;
};

// None of these changes which neighbors are found, only how fast.
struct SearchSettings {
  std::size_t method = 0;       // Row of searchMethods().
  std::size_t hash = 0;         // Row of kHashFunctions.
  double cellSize = 1;          // In radii, or kAutoCellSize.
  std::uint32_t tableSize = 0;  // Slots; 0 chooses by the number of points.
  Multipliers custom = {};      // For the hash of that name.

  std::uint32_t tableSizeFor(std::size_t points) const {
    if (tableSize != 0) return tableSize;
    return std::bit_ceil(static_cast<std::uint32_t>(std::min<std::size_t>(points, kMaxTableSize)));
  }

  bool operator==(const SearchSettings&) const = default;
};

}  // namespace sphlab
