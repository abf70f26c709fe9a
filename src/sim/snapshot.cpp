#include "sim/snapshot.h"

#include <glm/geometric.hpp>

#include "fluid/vector.h"
#include "search/hash_layout.h"

namespace sphlab {

void capture(const Simulation& simulation, ColorBy colorBy, Snapshot& snapshot) {
  const Fluid& fluid = simulation.fluid();
  snapshot.frame = simulation.lastFrame().frame;
  snapshot.seconds = simulation.seconds();
  snapshot.dimensions = fluid.dimensions;
  snapshot.tank = fluid.tank;
  snapshot.spacing = fluid.spacing;
  snapshot.typicalSpeed = simulation.typicalSpeed();
  snapshot.colorBy = colorBy;

  const HashLayout layout(simulation.scene().settings.search, fluid.radius(), fluid.count);
  const auto valueOf = [&](std::size_t i) {
    switch (colorBy) {
      case ColorBy::kDensity:
        return simulation.measurements().poly6Density(i);
      case ColorBy::kNeighbors:
        return static_cast<float>(simulation.search().lists()[i].size());
      case ColorBy::kSlot:
        return hueOfSlot(layout.slotOf(layout.grid.cellOf(fluid.position[i])));
      case ColorBy::kSpeed:
        break;
    }
    return glm::length(toVector(fluid.velocity[i]));
  };
  resizeForOverwrite(snapshot.particles, fluid.count);
  parallelFor(fluid.count, 2048, [&](Range range, int) {
    for (std::size_t i = range.begin; i < range.end; ++i) {
      snapshot.particles[i] = fluid.position[i];
      snapshot.particles[i][3] = valueOf(i);
    }
  });
}

}  // namespace sphlab
