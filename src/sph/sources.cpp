#include "sph/sources.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/vector.h"
#include "sph/boundary/containment.h"
#include "sph/particle_search.h"

namespace sphlab {
namespace {

// In particles. It leaves a little air, without which the water could not move.
double capacityOf(const State& state) {
  const std::vector<Shape> shapes(state.solids.begin(), state.solids.end());
  const double volume = freeVolume(state.tank, state.dimensions, shapes);
  return std::min<double>(0.95 * volume / std::pow(state.spacing, state.dimensions), kMaxParticles);
}

// Keeps the newest layers at the nozzle's velocity. Otherwise a thick thread would hang from
// nothing, and a fountain would fall back into its mouth.
void holdInNozzle(const Emitter& emitter, State& state, ParticleSearch& search) {
  const float reach = std::hypot(emitter.width / 2 + state.spacing, 3 * state.spacing);
  for (const std::uint32_t i : search.particlesNear(emitter.center, reach)) {
    const auto holdsIt = [id = state.particles.id[i]](Range ids) {
      return id >= ids.begin && id < ids.end;
    };
    if (std::ranges::any_of(emitter.layerIds, holdsIt))
      state.particles.velocity[i] = toPoint(emitter.velocity);
  }
}

}  // namespace

void emitFrom(Emitter& emitter, State& state, ParticleSearch& search, float dt) {
  std::vector<NewParticle>& arrivals = state.exchange.arrivals;
  const float spacing = state.spacing;
  emitter.center = withinTank(state, emitter.center);
  holdInNozzle(emitter, state, search);
  emitter.traveled += glm::length(emitter.velocity) * dt;
  if (emitter.traveled < spacing) return;
  emitter.traveled = std::fmod(emitter.traveled, spacing);
  emitter.layerIds = {
      emitter.layerIds[1], emitter.layerIds[2], {state.particles.nextId() + arrivals.size(), 0}};

  const glm::mat3 axes =
      glm::mat3_cast(Shape::capsule(3, glm::vec3(0), emitter.velocity, 0).orientation);
  const float widest = glm::distance(toVector(state.tank.min), toVector(state.tank.max));
  const float across = std::max(1.0F, std::round(std::min(emitter.width, widest) / spacing));
  const auto columns = static_cast<std::int64_t>(across);
  const double capacity = capacityOf(state);
  for (std::int64_t k = 0; k < (state.dimensions == 2 ? columns : columns * columns); ++k) {
    if (static_cast<double>(state.particles.count() + arrivals.size()) + 1 > capacity) return;
    glm::vec2 site = glm::vec2(k % columns, k / columns) - (across - 1) / 2;
    if (state.dimensions == 2) site.y = 0;
    // Staggered, or a jet that speeds up would fall apart into slices.
    const auto lead =
        static_cast<float>(std::fmod(static_cast<double>(k) * std::numbers::phi, 1.0));
    const glm::vec3 place =
        emitter.center + axes * glm::vec3(emitter.traveled + lead * spacing, site * spacing);
    // Within water, every place has a particle nearer than 0.88 spacings. The last layer is
    // farther.
    if (glm::length(site) <= across / 2 && isFreePlace(state, place) &&
        search.particlesNear(place, 0.88F * spacing).empty()) {
      arrivals.push_back({toPoint(place), toPoint(emitter.velocity), emitter.dye});
      emitter.layerIds[2].end = state.particles.nextId() + arrivals.size();
    }
  }
}

void drainInto(const Drain& drain, State& state, ParticleSearch& search) {
  const auto inside = search.particlesNear(drain.center, drain.radius);
  std::vector<std::uint32_t>& departures = state.exchange.departures;
  departures.insert(departures.end(), inside.begin(), inside.end());
}

void emitAndDrain(State& state, ParticleSearch& search, float dt) {
  for (Emitter& emitter : state.emitters) emitFrom(emitter, state, search, dt);
  for (const Drain& drain : state.drains) drainInto(drain, state, search);
}

void addAndRemoveParticles(State& state) {
  auto& [arrivals, departures] = state.exchange;
  if (arrivals.empty() && departures.empty()) return;
  std::ranges::sort(departures);
  departures.erase(std::unique(departures.begin(), departures.end()), departures.end());
  if (!departures.empty()) state.particles.remove(departures);
  state.particles.add(arrivals);
  arrivals.clear();
  departures.clear();
}

}  // namespace sphlab
