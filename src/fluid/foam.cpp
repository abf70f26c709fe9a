#include "fluid/foam.h"

#include <algorithm>

#include "fluid/vector.h"

namespace sphlab {

void updateFoam(Fluid& fluid, const Measurements& measurements, const Conditions& conditions) {
  constexpr float kKeptEachFrame = 0.985F;
  const float perSquaredSpeed = 2 / (conditions.waveSpeed * conditions.waveSpeed);
  // Thick fluids trap no air.
  const float gain =
      0.09F / (1 + 30 * conditions.viscosity / (conditions.waveSpeed * fluid.spacing));
  parallelForEach(fluid.count, [&](std::size_t i) {
    const glm::vec3 velocity = toVector(fluid.velocity[i]);
    const float fast =
        std::clamp(glm::dot(velocity, velocity) * perSquaredSpeed - 0.1F, 0.0F, 1.0F);
    const float fullness = std::min(measurements.density(i) / kRestDensity, 1.0F);
    fluid.marks[i].fullness = static_cast<std::uint8_t>(255 * fullness);
    // A smooth surface still has about 0.8 of the rest density.
    const float torn = std::clamp(6 * (0.78F - fullness), 0.0F, 1.0F);
    const float foam = static_cast<float>(fluid.marks[i].foam) * kKeptEachFrame;
    fluid.marks[i].foam = static_cast<std::uint16_t>(foam + (65535 - foam) * gain * fast * torn);
  });
}

}  // namespace sphlab
