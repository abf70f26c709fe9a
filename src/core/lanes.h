#pragma once

#include <cstddef>

namespace sphlab {

// No vector is wider than this many 32-bit lanes. Loops load and store whole vectors, so the
// arrays they touch have this much slack at the end.
inline constexpr std::size_t kMaxLanes = 16;

}  // namespace sphlab
