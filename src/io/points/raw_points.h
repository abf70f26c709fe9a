#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace sphlab {

inline constexpr std::size_t kMaxFilePoints = 50'000'000;

// Points as a file gives them, before they are rounded to floats.
using RawPoint = std::array<double, 3>;
using RawPoints = std::vector<RawPoint>;

}  // namespace sphlab
