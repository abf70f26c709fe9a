#include "sim/snapshot.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "fluid/vector.h"

namespace sphlab {

namespace {

void captureParticles(const Simulation& simulation, Snapshot& snapshot) {
  const Fluid& fluid = simulation.fluid();
  const HashLayout& layout = simulation.search().layout();
  const auto valueOf = [&](std::size_t i) {
    switch (snapshot.colorBy) {
      case ColorBy::kDensity:
        return simulation.measurements().poly6Density(i);
      case ColorBy::kNeighbors:
        return static_cast<float>(simulation.search().lists()[i].size());
      case ColorBy::kSlot:
        return hueOfSlot(layout.slotOf(layout.grid.cellOf(fluid.position[i])));
      case ColorBy::kHeight:
        return fluid.position[i][snapshot.upAxis];
      case ColorBy::kSpeed:
        break;
    }
    return glm::length(toVector(fluid.velocity[i]));
  };
  resizeForOverwrite(snapshot.particles, fluid.count);
  resizeForOverwrite(snapshot.marks, fluid.count);
  parallelForEach(fluid.count, [&](std::size_t i) {
    snapshot.particles[i] = fluid.position[i];
    snapshot.particles[i][3] = valueOf(i);
    snapshot.marks[i] = fluid.marks[i];
  });
}

void captureSearch(const NeighborSearch& search, const Interest& interest, Snapshot& snapshot) {
  snapshot.search = search.settings();
  snapshot.layout = search.layout();
  if (interest.cells && search.info().hasCells) {
    const OccupiedCells cells(search.method().points(), search.layout());
    snapshot.cells.assign(cells.all().begin(), cells.all().end());
  }
  if (!interest.selected) return;
  if (const auto found = std::ranges::find(snapshot.marks, *interest.selected, &Mark::id);
      found != snapshot.marks.end()) {
    snapshot.inspection =
        inspect(search, static_cast<std::uint32_t>(found - snapshot.marks.begin()), snapshot.roles);
  }
}

}  // namespace

void capture(const Simulation& simulation, const std::optional<Interest>& interest,
             Snapshot& snapshot) {
  const Scene& scene = simulation.scene();
  snapshot.frame = simulation.lastFrame().frame;
  snapshot.seconds = simulation.seconds();
  snapshot.dimensions = scene.dimensions;
  snapshot.isStill = scene.isStill();
  snapshot.upAxis = scene.upAxis;
  snapshot.tank = scene.tank;
  snapshot.spacing = simulation.fluid().spacing;
  snapshot.typicalSpeed = simulation.typicalSpeed();
  snapshot.colorBy = interest.value_or(Interest{}).colorBy;
  if (scene.isStill() && !suitsStillPoints(snapshot.colorBy)) snapshot.colorBy = ColorBy::kHeight;
  captureParticles(simulation, snapshot);
  snapshot.solids.assign(simulation.fluid().solids.all().begin(),
                         simulation.fluid().solids.all().end());
  snapshot.emitters = scene.emitters;
  snapshot.drains = scene.drains;
  snapshot.tilt = static_cast<float>(glm::radians(scene.settings.fluid.tilt));

  snapshot.search.reset();
  snapshot.cells.clear();
  snapshot.inspection.reset();
  snapshot.roles.clear();
  if (interest) captureSearch(simulation.search(), *interest, snapshot);
}

}  // namespace sphlab
