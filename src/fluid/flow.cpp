#include "fluid/flow.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "fluid/containment.h"
#include "fluid/vector.h"

namespace sphlab {
namespace {

// In particles. It leaves a little air, without which the water could not move.
double capacityOf(const Fluid& fluid) {
  const std::vector<Shape> shapes(fluid.solids.all().begin(), fluid.solids.all().end());
  const double volume = freeVolume(fluid.tank, fluid.dimensions, shapes);
  return std::min<double>(0.95 * volume / std::pow(fluid.spacing, fluid.dimensions), kMaxParticles);
}

// Otherwise a thick thread would hang from nothing, and a fountain would fall back into its mouth.
void holdInNozzle(const Emitter& emitter, Fluid& fluid, NeighborSearch& search) {
  const float reach = std::hypot(emitter.width / 2 + fluid.spacing, 3 * fluid.spacing);
  for (const std::uint32_t i : search.query(toPoint(emitter.center), reach)) {
    const auto holdsIt = [id = fluid.marks[i].id](Range ids) {
      return id >= ids.begin && id < ids.end;
    };
    if (std::ranges::any_of(emitter.layerIds, holdsIt))
      fluid.velocity[i] = toPoint(emitter.velocity);
  }
}

}  // namespace

void Flow::emit(Emitter& emitter, Fluid& fluid, NeighborSearch& search, float dt) {
  const float spacing = fluid.spacing;
  emitter.center = withinTank(fluid, emitter.center);
  holdInNozzle(emitter, fluid, search);
  emitter.travelled += glm::length(emitter.velocity) * dt;
  if (emitter.travelled < spacing) return;
  emitter.travelled = std::fmod(emitter.travelled, spacing);
  emitter.layerIds = {
      emitter.layerIds[1], emitter.layerIds[2], {fluid.nextId() + arrivals_.size(), 0}};

  const glm::mat3 axes =
      glm::mat3_cast(Shape::capsule(3, glm::vec3(0), emitter.velocity, 0).orientation);
  const float widest = glm::distance(toVector(fluid.tank.min), toVector(fluid.tank.max));
  const float across = std::max(1.0F, std::round(std::min(emitter.width, widest) / spacing));
  const auto columns = static_cast<std::int64_t>(across);
  const double capacity = capacityOf(fluid);
  for (std::int64_t k = 0; k < (fluid.dimensions == 2 ? columns : columns * columns); ++k) {
    if (static_cast<double>(fluid.count + arrivals_.size()) + 1 > capacity) return;
    glm::vec2 site = glm::vec2(k % columns, k / columns) - (across - 1) / 2;
    if (fluid.dimensions == 2) site.y = 0;
    // Staggered, or a jet that speeds up would fall apart into slices.
    const auto lead =
        static_cast<float>(std::fmod(static_cast<double>(k) * std::numbers::phi, 1.0));
    const glm::vec3 place =
        emitter.center + axes * glm::vec3(emitter.travelled + lead * spacing, site * spacing);
    // No place in water is this far from every particle, but the layer before is.
    if (glm::length(site) <= across / 2 && isFreePlace(fluid, place) &&
        search.query(toPoint(place), 0.88F * spacing).empty()) {
      arrivals_.push_back({toPoint(place), toPoint(emitter.velocity), emitter.dye});
      emitter.layerIds[2].end = fluid.nextId() + arrivals_.size();
    }
  }
}

void Flow::drain(const Drain& drain, NeighborSearch& search) {
  const auto inside = search.query(toPoint(drain.center), drain.radius);
  departures_.insert(departures_.end(), inside.begin(), inside.end());
}

void Flow::apply(Fluid& fluid) {
  if (arrivals_.empty() && departures_.empty()) return;
  std::ranges::sort(departures_);
  departures_.erase(std::unique(departures_.begin(), departures_.end()), departures_.end());
  if (!departures_.empty()) fluid.remove(departures_);
  fluid.add(arrivals_);
  arrivals_.clear();
  departures_.clear();
}

}  // namespace sphlab
