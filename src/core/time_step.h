#pragma once

#include <glm/vec3.hpp>

namespace sphlab {

// The mouse reports in jumps. A tool trails it by this long, which gives a smooth velocity.
inline constexpr float kToolLagSeconds = 0.04F;

// What acts on the water and the solids. It is constant within a frame.
struct Conditions {
  glm::vec3 gravity{0};      // m/s²
  float viscosity = 0;       // m²/s
  float surfaceTension = 0;  // N/m
  // The speed of the scene's fastest waves, which is the scale of all its motion. m/s.
  float waveSpeed = 1;

  // Water thrown back by a wall is faster than the tool that threw it, so tools stay well under
  // the speed limit.
  float maxToolSpeed() const { return 1.8F * waveSpeed; }
};

struct TimeStep : Conditions {
  float dt = 0;           // s
  float maxSpeed = 0;     // m/s. A guard against blow-ups.
  double endInFrame = 1;  // The share of its frame that has passed when it ends.
};

}  // namespace sphlab
