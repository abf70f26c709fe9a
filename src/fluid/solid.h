#pragma once

#include <optional>

#include "fluid/conditions.h"
#include "fluid/shape.h"

namespace sphlab {

// An obstacle stays where it is put, a paddle swings, and a body floats or sinks.
struct SolidNature {
  float density = 0;     // kg/m³, of a body.
  glm::vec3 swing{0};    // m, to either side, of a paddle.
  float period = 0;      // s, of a paddle.
  bool isFixed = false;  // An obstacle that cannot be carried.

  bool isBody() const { return density > 0; }
  bool canBeCarried() const { return !isFixed && !isPaddle(); }
  bool isPaddle() const { return period > 0; }
};

// A rigid thing in the water. Masses are counted in particles.
struct Solid : Shape, SolidNature {
  Solid(const Shape& shape, const SolidNature& nature, float particleSpacing);

  // While it is held it has a mass, even an obstacle, so that the water can resist the hand.
  void holdAt(const std::optional<glm::vec3>& place);

  // Gravity, the swing or the hand.
  void accelerate(const StepParameters& step);
  void advance(const StepParameters& step);
  void displace(const glm::vec3& move, const glm::vec3& turn);

  glm::vec3 velocityAt(const glm::vec3& point) const {
    return velocity + glm::cross(spin, point - center);
  }
  // The change of spin for an angular impulse.
  glm::vec3 spinFrom(const glm::vec3& torque) const {
    return orientation * (inverseInertia * (glm::conjugate(orientation) * torque));
  }

  glm::vec3 velocity{0};  // m/s
  glm::vec3 spin{0};      // rad/s
  float inverseMass = 0;
  glm::vec3 inverseInertia{0};  // About its own axes, 1/m².
  // The mass of all the particles that can touch it, over its own. They push at the same time, so
  // each must reckon with this much more give, or a light solid would be thrown about.
  float give = 0;

  float spacing;   // m
  glm::vec3 home;  // The middle of a paddle's swing.
  double age = 0;  // s
  std::optional<glm::vec3> target;
};

}  // namespace sphlab
