// The hashes that take a cell to a slot. A new one is one function and one row of kHashFunctions.
// Coordinates arrive as unsigned, so negative cells wrap instead of giving negative slots.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "search/hashing/morton.h"
#include "search/search_settings.h"

namespace sphlab {

// What some hashes need to know beside the cell.
struct HashDomain {
  bool flat = false;
  std::uint32_t width = 1;  // Of the space, in cells.
  std::uint32_t height = 1;
  Multipliers custom = {};

  bool operator==(const HashDomain&) const = default;
};

// The factors came from a search, bit by bit, for the fewest overlapping rows when blocks of water
// of common shapes meet power-of-two tables of about a slot a particle.
constexpr std::uint32_t rowsHash(std::uint32_t x, std::uint32_t y, std::uint32_t z,
                                 const HashDomain& = {}) {
  return x + 2657355635U * y + 1795541443U * z;
}

// Teschner et al. 2003. 19349663 is not prime, but it is the published constant.
constexpr std::uint32_t teschnerHash(std::uint32_t x, std::uint32_t y, std::uint32_t z,
                                     const HashDomain& = {}) {
  return (73856093U * x) ^ (19349663U * y) ^ (83492791U * z);
}

constexpr std::uint32_t mullerHash(std::uint32_t x, std::uint32_t y, std::uint32_t z,
                                   const HashDomain& = {}) {
  return (92837111U * x) ^ (689287499U * y) ^ (283923481U * z);
}

constexpr std::uint32_t linearHash(std::uint32_t x, std::uint32_t y, std::uint32_t z,
                                   const HashDomain& domain) {
  return x + domain.width * (y + domain.height * z);
}

// After GPU Gems 3, chapter 32.
constexpr std::uint32_t bitpackHash(std::uint32_t x, std::uint32_t y, std::uint32_t z,
                                    const HashDomain& = {}) {
  return (x & 1023U) | (y & 1023U) << 10U | (z & 1023U) << 20U;
}

constexpr std::uint32_t mortonHash(std::uint32_t x, std::uint32_t y, std::uint32_t z,
                                   const HashDomain& domain) {
  return static_cast<std::uint32_t>(domain.flat ? mortonCode(x, y) : mortonCode(x, y, z));
}

constexpr std::uint32_t sumHash(std::uint32_t x, std::uint32_t y, std::uint32_t z,
                                const HashDomain& = {}) {
  return x + y + z;
}

constexpr std::uint32_t customHash(std::uint32_t x, std::uint32_t y, std::uint32_t z,
                                   const HashDomain& domain) {
  const Multipliers& by = domain.custom;
  return by.combine == Combine::kAdd ? by.x * x + by.y * y + by.z * z
                                     : (by.x * x) ^ (by.y * y) ^ (by.z * z);
}

struct HashFunction {
  std::string_view name;
  std::string_view help;
  std::uint32_t (*of)(std::uint32_t x, std::uint32_t y, std::uint32_t z, const HashDomain&);
  std::optional<Combine> combine = std::nullopt;  // If it is of the form of Multipliers.
  bool addsX = false;  // of(x, y, z) = x + of(0, y, z), so a row of cells is one stretch of slots.
  bool needsSize = false;  // Of the domain.
};

inline constexpr std::array kHashFunctions{
    HashFunction{"rows",
                 "x + A·y + B·z. Cells side by side in x get consecutive slots, so a query reads "
                 "a few long runs of memory.",
                 rowsHash, Combine::kAdd, true},
    HashFunction{"teschner",
                 "73856093·x xor 19349663·y xor 83492791·z, the hash of most tutorials. It "
                 "scatters neighboring cells over the table.",
                 teschnerHash, Combine::kXor},
    HashFunction{"muller",
                 "92837111·x xor 689287499·y xor 283923481·z: the same with other primes.",
                 mullerHash, Combine::kXor},
    HashFunction{"linear",
                 "x + width·y + width·height·z: a dense grid folded into the table. It must know "
                 "the size of the space.",
                 linearHash, Combine::kAdd, true, true},
    HashFunction{"bitpack",
                 "Ten bits of each coordinate, side by side. A small power-of-two table keeps only "
                 "x and a little of y.",
                 bitpackHash},
    HashFunction{"morton",
                 "The coordinates' bits interleaved. A power-of-two table tiles space with blocks "
                 "that are free of collisions.",
                 mortonHash},
    HashFunction{"sum", "x + y + z. The bad example: whole diagonals collide.", sumHash,
                 Combine::kAdd, true},
    HashFunction{"custom",
                 "Your own: a multiplier for each of x, y and z, and the products combined by xor "
                 "or add.",
                 customHash},
};

inline constexpr std::size_t kCustomHash = kHashFunctions.size() - 1;

}  // namespace sphlab
