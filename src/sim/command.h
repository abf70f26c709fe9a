// Everything that can change the water once it runs. Search settings cannot, so they are not here.
#pragma once

#include <glm/vec3.hpp>
#include <variant>

namespace sphlab {

// Puts the brush into the water, or gives it a new target.
struct Stir {
  glm::vec3 target;  // m
  float radius;      // m

  bool operator==(const Stir&) const = default;
};

struct StopStirring {};

struct SetForces {
  double gravity;    // m/s²
  double viscosity;  // m²/s
};

using Command = std::variant<Stir, StopStirring, SetForces>;

}  // namespace sphlab
