#pragma once

#include <bit>
#include <cstdint>

namespace sphlab {

// FNV-1a over the bits of floats, a word at a time.
struct Checksum {
  std::uint64_t value = 0xcbf29ce484222325;

  void add(float number) { value = (value ^ std::bit_cast<std::uint32_t>(number)) * 0x100000001b3; }
};

}  // namespace sphlab
