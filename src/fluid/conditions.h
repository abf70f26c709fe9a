#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace sphlab {

// The mouse reports in jumps. Trailing it by this much turns those into a smooth velocity.
inline constexpr float kHandLagSeconds = 0.04F;

// What acts on the water.
struct Conditions {
  glm::vec3 gravity{0};      // m/s²
  float viscosity = 0;       // m²/s
  float surfaceTension = 0;  // N/m
  // The speed of the scene's fastest waves, which is the scale of all its motion. m/s.
  float waveSpeed = 1;
  double pbfStep = 0;  // s, if the user has chosen it.
  // For a solver that iterates to a tolerance, as shares of the rest density.
  float densityError = 0;
  float divergenceError = 0;
};

struct StepParameters : Conditions {
  float dt = 0;        // s
  float maxSpeed = 0;  // m/s. Faster particles would pass through each other within a step.

  StepParameters() = default;
  StepParameters(const Conditions& conditions, float seconds, float spacing)
      : Conditions(conditions),
        dt(seconds),
        maxSpeed(glm::min(0.7F * spacing / seconds, 5 * conditions.waveSpeed)) {}

  // Water thrown back by a wall is faster than what threw it, and must stay under the limit.
  float maxToolSpeed() const { return 1.8F * waveSpeed; }
};

}  // namespace sphlab
