// Vectorized scans with which a thread finds its share of a counting sort.
#pragma once

#include <cstdint>
#include <span>

namespace sphlab {

std::uint32_t countKeysBelow(std::span<const std::uint32_t> keys, std::uint32_t limit);

// Writes the positions of the keys in [low, high), ascending, and returns their number. `out`
// needs kMaxLanes of slack.
std::uint32_t selectKeyRange(std::span<const std::uint32_t> keys, std::uint32_t low,
                             std::uint32_t high, std::uint32_t* out);

}  // namespace sphlab
