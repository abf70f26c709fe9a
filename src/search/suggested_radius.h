#pragma once

#include <span>

#include "core/point.h"

namespace sphlab {

inline constexpr int kSuggestedNeighbors = 30;

// A radius, to three digits, at which a point has about kSuggestedNeighbors on average, not
// counting those at the very same spot. With fewer points than that, one that spans them all.
double suggestRadius(std::span<const Point> points, int dimensions);

}  // namespace sphlab
