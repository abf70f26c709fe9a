#include "sph/particles/foam.h"

#include <algorithm>

#include "core/vector.h"

namespace sphlab {

void updateFoam(State& state, const Measurements& measurements) {
  const Conditions& conditions = state.conditions;
  constexpr float kKeptEachFrame = 0.985F;
  const float perSquaredSpeed = 2 / (conditions.waveSpeed * conditions.waveSpeed);
  // Thick fluids trap no air.
  const float gain =
      0.09F / (1 + 30 * conditions.viscosity / (conditions.waveSpeed * state.spacing));
  parallelForEach(state.particles.count(), [&](std::size_t i) {
    const glm::vec3 velocity = toVector(state.particles.velocity[i]);
    const float fast =
        std::clamp(glm::dot(velocity, velocity) * perSquaredSpeed - 0.1F, 0.0F, 1.0F);
    const float fullness = std::min(measurements.density(i) / kRestDensity, 1.0F);
    state.particles.appearance[i].fullness = static_cast<std::uint8_t>(255 * fullness);
    // A smooth surface still has about 0.8 of the rest density.
    const float torn = std::clamp(6 * (0.78F - fullness), 0.0F, 1.0F);
    const float foam = static_cast<float>(state.particles.appearance[i].foam) * kKeptEachFrame;
    state.particles.appearance[i].foam =
        static_cast<std::uint16_t>(foam + (65535 - foam) * gain * fast * torn);
  });
}

}  // namespace sphlab
