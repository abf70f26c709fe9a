#include "sph/state.h"

#include "core/checksum.h"

namespace sphlab {

std::uint64_t State::checksum() const {
  Checksum sum;
  const auto add = [&](const auto& position, const auto& velocity) {
    for (int axis = 0; axis < dimensions; ++axis) {
      sum.add(position[axis]);
      sum.add(velocity[axis]);
    }
  };
  for (std::size_t i = 0; i < particles.count(); ++i)
    add(particles.position[i], particles.velocity[i]);
  for (const Solid& solid : solids) {
    add(solid.center, solid.velocity);
    if (!solid.isBody()) continue;
    for (int k = 0; k < 4; ++k) sum.add(solid.orientation[k]);
    for (int axis = 0; axis < 3; ++axis) sum.add(solid.spin[axis]);
  }
  return sum.value;
}

}  // namespace sphlab
