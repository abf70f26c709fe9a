// Water that comes and goes.
#pragma once

#include <glm/vec3.hpp>
#include <vector>

#include "sph/particles.h"

namespace sphlab {

// A round nozzle, across its velocity.
struct Emitter {
  glm::vec3 center{0};    // m
  glm::vec3 velocity{0};  // m/s, not 0.
  float width = 0;        // m
  std::uint8_t dye = 0;
  float traveled = 0;  // m, by the last layer that it let out.
  // The ids of its last three layers, which are still within the nozzle.
  std::array<Range, 3> layerIds{};
};

// A ball in which water vanishes.
struct Drain {
  glm::vec3 center{0};  // m
  float radius = 0;     // m
};

// The particles that come and go before the next step. They are chosen while a search is at hand,
// and changing the particles then would spoil its lists.
struct Exchange {
  std::vector<NewParticle> arrivals;
  std::vector<std::uint32_t> departures;  // Indices.
};

struct State;
class ParticleSearch;

// These three add to the state's exchange. Where a nozzle is blocked by water or a solid, or the
// tank is full, it waits.
void emitFrom(Emitter& emitter, State& state, ParticleSearch& search, float dt);
void drainInto(const Drain& drain, State& state, ParticleSearch& search);
void emitAndDrain(State& state, ParticleSearch& search, float dt);

// Carries out the exchange.
void addAndRemoveParticles(State& state);

}  // namespace sphlab
