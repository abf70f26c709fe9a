// The grid's pressures, as particles, bodies and probes all feel them: multilinear between the
// nodes, and rounded off along y in open water. Every push is the exact gradient of that one field.
// Any other would turn still water for ever, most of all under an overhang.
#pragma once

#include <algorithm>
#include <glm/mat3x2.hpp>

#include "sph/state.h"

namespace sphlab {

// Both by GridPressure.
struct FeltPressure {
  glm::vec2 value;
  glm::mat3x2 gradient;  // A column for each axis, per m.
};

// At a `place` in a cell, from which only the corners with a bit in `visible` can be seen. `weight`
// is gravity times the density of the liquid there, over water's.
FeltPressure feltPressureAt(const GridFields& grid, std::uint32_t cell, const glm::vec3& place,
                            unsigned visible, const glm::vec3& weight);

// At a particle.
FeltPressure feltPressureOn(const State& state, const GridFields& grid, std::size_t particle);

// The hydrostatic push sets in over the top cell, as the sum of these ramps. So the top layer rests
// on the particles below it, which keeps the surface flat. One steep ramp would make it tremble.
struct LiftRamp {
  float cells;  // The depth at which it ends.
  float share;
};
inline constexpr std::array<LiftRamp, 2> kLiftRamps{{{0.1F, 0.4F}, {0.9F, 0.6F}}};

// What acts of a felt hydrostatic pressure. The rest is left to the corrective one and the
// particles.
inline float actingShareOf(float pressure, float cellHead) {
  float acting = 0;
  for (const LiftRamp& ramp : kLiftRamps) {
    const float end = ramp.cells * cellHead;
    const float within = std::clamp(pressure, 0.0F, end);
    acting += ramp.share * (within * within / (2 * end + 1e-30F) + std::max(pressure - end, 0.0F));
  }
  return acting;
}

}  // namespace sphlab
