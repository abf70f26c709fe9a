// Water that comes and goes.
#pragma once

#include <glm/vec3.hpp>
#include <vector>

#include "fluid/fluid.h"
#include "search/neighbor_search.h"

namespace sphlab {

// A round nozzle, across its velocity.
struct Emitter {
  glm::vec3 center{0};    // m
  glm::vec3 velocity{0};  // m/s, not 0.
  float width = 0;        // m
  std::uint8_t dye = 0;
  float travelled = 0;  // m, by the last layer that it let out.
  // The ids of its last three layers, which are still within the nozzle.
  std::array<Range, 3> layerIds{};
};

// A ball in which water vanishes.
struct Drain {
  glm::vec3 center{0};  // m
  float radius = 0;     // m
};

// Decides who comes and goes while a search of the water is at hand, and makes it so later, before
// the next search.
class Flow {
 public:
  // Where a nozzle is blocked by water or a solid, or the tank is full, it waits.
  void emit(Emitter& emitter, Fluid& fluid, NeighborSearch& search, float dt);
  void drain(const Drain& drain, NeighborSearch& search);

  void apply(Fluid& fluid);

 private:
  std::vector<NewParticle> arrivals_;
  std::vector<std::uint32_t> departures_;
};

}  // namespace sphlab
