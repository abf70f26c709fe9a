// The hashes that take a cell to a slot. A new one is one function and one row of kHashFunctions.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sphlab {

// Coordinates arrive as unsigned, so negative cells wrap instead of giving negative slots.

// The factors came from a search, bit by bit, for the fewest overlapping rows when blocks of water
// of common shapes meet power-of-two tables of about a slot a particle.
constexpr std::uint32_t rowsHash(std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  return x + 2657355635U * y + 1795541443U * z;
}

// Teschner et al. 2003. 19349663 is not prime, but it is the published constant.
constexpr std::uint32_t teschnerHash(std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  return (73856093U * x) ^ (19349663U * y) ^ (83492791U * z);
}

struct HashFunction {
  std::string_view name;
  std::string_view help;
  std::uint32_t (*of)(std::uint32_t x, std::uint32_t y, std::uint32_t z);
  bool addsX;  // of(x, y, z) = x + of(0, y, z), so a row of cells is one run of slots.
};

inline constexpr std::array kHashFunctions{
    HashFunction{"rows",
                 "x + A·y + B·z. Cells side by side in x get consecutive slots, so a query reads "
                 "a few long runs of memory.",
                 rowsHash, true},
    HashFunction{"teschner",
                 "73856093·x xor 19349663·y xor 83492791·z, the hash of most tutorials. It "
                 "scatters neighboring cells over the table.",
                 teschnerHash, false},
};

}  // namespace sphlab
