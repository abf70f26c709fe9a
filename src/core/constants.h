// The scales that the solids and the water share.
#pragma once

namespace sphlab {

inline constexpr double kFrameSeconds = 1.0 / 60;  // Of simulated time.

inline constexpr float kRestDensity = 1000;  // kg/m³. 2D water is a slab one meter thick.

// The interaction radius, in particle spacings.
inline constexpr float kRadiusInSpacings = 2;

// The nearest that a particle's center gets to a wall, in spacings.
inline constexpr float kWallMargin = 0.45F;

}  // namespace sphlab
