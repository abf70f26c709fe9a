#pragma once

#include <optional>

#include "core/time_step.h"
#include "solids/solid_plan.h"

namespace sphlab {

inline constexpr std::size_t kMaxSolids = 256;

// A rigid thing in the water. Masses are counted in particles.
struct Solid : Shape, SolidNature {
  Solid(const SolidPlan& start, int dimensionCount, float particleSpacing);

  // Its plan, moved to where it now is; a paddle to the middle of its swing.
  SolidPlan presentPlan() const;

  // While it is held it has a mass, even an obstacle, so that the water can resist the tool.
  void holdAt(const std::optional<glm::vec3>& place);

  // Gravity, the swing or the tool.
  void accelerate(const TimeStep& step);
  void advance(const TimeStep& step);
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
  // The mass of all the particles that can touch it, over its own. They all push at once, so each
  // must expect the solid to yield this much, or together they would throw a light one about.
  float massRatio = 0;

  SolidPlan plan;  // Where it starts after a reset.
  float spacing;   // m
  glm::vec3 home;  // The middle of a paddle's swing.
  double age = 0;  // s
  std::optional<glm::vec3> target;
};

}  // namespace sphlab
