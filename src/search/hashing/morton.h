// Morton codes: the coordinates' bits interleaved, x lowest.
#pragma once

#include <cstdint>

namespace sphlab {

constexpr std::uint64_t mortonCode(std::uint32_t x, std::uint32_t y) {
  const auto spread = [](std::uint64_t bits) {
    bits = (bits | bits << 16U) & 0x0000FFFF0000FFFF;
    bits = (bits | bits << 8U) & 0x00FF00FF00FF00FF;
    bits = (bits | bits << 4U) & 0x0F0F0F0F0F0F0F0F;
    bits = (bits | bits << 2U) & 0x3333333333333333;
    return (bits | bits << 1U) & 0x5555555555555555;
  };
  return spread(x) | spread(y) << 1U;
}

// Of the lowest 21 bits of each.
constexpr std::uint64_t mortonCode(std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  const auto spread = [](std::uint64_t bits) {
    bits &= 0x1FFFFF;
    bits = (bits | bits << 32U) & 0x001F00000000FFFF;
    bits = (bits | bits << 16U) & 0x001F0000FF0000FF;
    bits = (bits | bits << 8U) & 0x100F00F00F00F00F;
    bits = (bits | bits << 4U) & 0x10C30C30C30C30C3;
    return (bits | bits << 2U) & 0x1249249249249249;
  };
  return spread(x) | spread(y) << 1U | spread(z) << 2U;
}

}  // namespace sphlab
