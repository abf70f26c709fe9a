#pragma once

#include <cstdint>

namespace sphlab {

// The frames that the water can be taken to, and the one that it is at or on its way to.
struct Moments {
  std::uint64_t first = 0;
  std::uint64_t now = 0;
  std::uint64_t last = 0;
  bool isSeeking = false;
};

}  // namespace sphlab
