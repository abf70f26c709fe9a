#pragma once

#include <vector>

#include "core/point.h"
#include "core/time_step.h"

namespace sphlab {

// What in a scene's set-up can make its water fast.
struct SpeedSources {
  struct Jet {
    glm::vec3 center;    // m
    glm::vec3 velocity;  // m/s
  };

  double waterSize = 0;     // m: the side of a square or a cube of the starting water.
  std::vector<Box> blocks;  // Which can fall.
  std::vector<Jet> jets;
  double topSpeed = 0;  // m/s, of the blocks at the start and of the paddles.
};

struct State;

// What fluid.viscosity = auto comes to, in m²/s.
double autoViscosity(const SpeedSources& sources);

// Of a ripple one spacing long, which surface tension drives. m/s.
double capillarySpeedOf(const State& state);

// From the settings. The wave speed depends on the set-up and on how much water there now is, but
// never on how that moves.
Conditions conditionsOf(const State& state);

}  // namespace sphlab
