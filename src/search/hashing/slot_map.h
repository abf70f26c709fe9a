#pragma once

#include <cstdint>

#include "search/hashing/cell.h"
#include "search/hashing/hash_functions.h"

namespace sphlab {

// Takes cells to the slots of a table of any size. The hash is a template argument so that it is
// inlined: a call per cell would tilt comparisons between hashes.
template <std::size_t Hash, bool AddsX = kHashFunctions[Hash].addsX>
class SlotMap {
 public:
  static constexpr HashFunction kFunction = kHashFunctions[Hash];
  static constexpr bool kAddsX = AddsX;

  SlotMap(std::uint32_t tableSize, const HashDomain& domain)
      : domain_(domain), size_(tableSize), isPowerOfTwo_((tableSize & (tableSize - 1)) == 0) {}

  std::uint32_t slotOf(const Cell& cell) const {
    const auto x = static_cast<std::uint32_t>(cell[0]);
    const auto y = static_cast<std::uint32_t>(cell[1]);
    const auto z = static_cast<std::uint32_t>(cell[2]);
    if (isPowerOfTwo_) return kFunction.of(x, y, z, domain_) & (size_ - 1);
    if (!kAddsX) return kFunction.of(x, y, z, domain_) % size_;

    // Wrapping at 2^32 would break a row's stretch of slots, so x is added after the reduction.
    const auto size = static_cast<std::int32_t>(size_);
    const std::int32_t slot =
        (static_cast<std::int32_t>(kFunction.of(0, y, z, domain_) % size_) + cell[0]) % size;
    return static_cast<std::uint32_t>(slot < 0 ? slot + size : slot);
  }

 private:
  HashDomain domain_;
  std::uint32_t size_;
  bool isPowerOfTwo_;
};

}  // namespace sphlab
