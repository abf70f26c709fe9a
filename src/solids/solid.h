#pragma once

#include <glm/mat2x3.hpp>
#include <glm/mat3x3.hpp>
#include <optional>
#include <vector>

#include "core/constants.h"
#include "core/time_step.h"
#include "solids/solid_plan.h"
#include "solids/surface_patches.h"

namespace sphlab {

inline constexpr std::size_t kMaxSolids = 256;

// What a body bore at a contact in the last step, from which the next starts.
struct Load {
  std::size_t other;  // As in a Contact.
  glm::vec3 arm;      // m
  glm::vec3 force;    // Particles x m/s².
};

// What helps a body through water that would otherwise hold it.
struct Creep {
  glm::vec3 way{0};
  float speed = 0;         // At which the help ends, m/s.
  float acceleration = 0;  // At most, m/s².
};

// A rigid thing in the water. Masses are counted in particles.
//
// Its Shape and its inverse mass and inertia are what the water meets: a thin solid has a skin
// there, which weighs as much as the liquid and so neither lifts nor sinks it. All else meets its
// true shape and mass. A body's center is what it turns about: its pivot, or else its center of
// mass.
struct Solid : Shape, SolidNature {
  // A velocity and a spin, as two columns.
  using Motion = glm::mat2x3;

  Solid(const SolidPlan& start, int dimensionCount, float particleSpacing);

  Shape trueShape() const {
    return {.dimensions = dimensions,
            .center = center,
            .orientation = orientation,
            .halfSize = trueHalfSize,
            .radius = trueRadius,
            .assembly = trueAssembly};
  }
  float trueExtent() const { return glm::length(trueHalfSize) + trueRadius; }
  glm::vec3 massCenter() const { return pivot ? center + orientation * massArm_ : center; }

  // Its plan, moved to where it now is; a paddle to the middle of its swing.
  SolidPlan presentPlan() const;

  // While it is held it has a mass, even an obstacle, so that the water can resist the tool.
  void holdAt(const std::optional<glm::vec3>& place);

  // Gives a body's skin the density of the liquid around it, over water's.
  void soakIn(double liquidDensity);

  // Gravity, the swing or the tool.
  void accelerate(const TimeStep& step);
  // Takes a paddle that has just been made to where it is after so many seconds.
  void swingOnFor(double seconds);
  void advance(float seconds) { displace(velocity * seconds, spin * seconds); }
  void displace(const glm::vec3& move, const glm::vec3& turn);
  // Displaces it apart from its velocity, in a step of `dt`.
  void nudge(const glm::vec3& move, const glm::vec3& turn, float dt);
  // For a solver that moves the water after the solids. What its contacts hold must not creep.
  void yield(const glm::vec3& move, const glm::vec3& turn, float dt);

  // Collisions between the first two are on trial. They see the push that the water is expected to
  // give, and the third undoes them and keeps the push that the water gave since.
  void beginTrial(float dt);
  void endTrial(float dt);
  void takeBackTrial(float dt);

  Motion motion() const { return {velocity, spin}; }
  bool canBePushed() const { return massRatio > 0; }
  // Left to itself, and made of something denser than the liquid around it.
  bool sinks() const { return isBody() && !target && density > skinDensity_ * kRestDensity; }
  // Of any point of its surface, leaving out the spin of what is round. m/s.
  float topSpeed() const {
    return glm::length(velocity) + glm::length(spin) * glm::length(halfSize);
  }
  glm::vec3 velocityAt(const glm::vec3& point) const {
    return velocity + glm::cross(spin, point - center);
  }
  // The change of spin for an angular impulse.
  glm::vec3 spinFrom(const glm::vec3& torque) const {
    return orientation * (inverseInertia * (glm::conjugate(orientation) * torque));
  }

  glm::vec3 velocity{0};        // m/s
  glm::vec3 spin{0};            // rad/s
  glm::vec3 buoyancy{0};        // Particle masses x m/s², from the last step.
  glm::vec3 buoyantTorque{0};   // That, times m.
  Creep creep;                  // From the last step too.
  glm::vec3 particleKick{0};    // By the rest of the pressure, since the buoyancy was found. m/s.
  float evenPressure = 0;       // The mean of the grid's corrective pressure on it, m²/s².
  float inverseMass = 0;        // 0 on a pivot.
  glm::mat3 inverseInertia{0};  // About its own axes, 1/m².
  // The mass of all the particles that can touch it, over its own. They all push at once, so each
  // must expect the solid to yield this much, or together they would throw a light one about.
  float massRatio = 0;
  std::shared_ptr<const std::vector<SurfacePatch>> patches;  // Once it can be pushed.

  glm::vec3 trueHalfSize;  // m
  float trueRadius;        // m
  std::shared_ptr<const Assembly> trueAssembly;
  float trueInverseMass = 0;
  glm::mat3 trueInverseInertia{0};
  std::vector<Load> loads;
  float freedom = 1;  // Down to 0 if the last collisions held it still.
  Motion yielded{0};  // To the water since those, m and rad.
  // As it last moved. The water may have pushed it against a contact since.
  Motion lastMotion{0};

  SolidPlan plan;  // Where it starts after a reset.
  float spacing;   // m
  glm::vec3 home;  // Its center at the start, and so the middle of a paddle's swing.
  double age = 0;  // s
  std::optional<glm::vec3> target;

 private:
  struct Trial {
    Motion before;
    Motion after;
  };

  // Of a body, with a skin of water.
  struct Weights {
    double mass = 0;
    double skin = 0;
    glm::dmat3 inertia{0};
    glm::dmat3 skinInertia{0};
    double touching = 0;  // Of the particles that can touch it. On a pivot, their inertia.
  };

  Solid(const SolidPlan& start, const Shape& shape, float particleSpacing);
  void findPatches();
  void weighBody();

  void setMotion(const Motion& value);

  std::shared_ptr<const SolidPlan> first_;  // An assembly's plan as it was made.
  double wetVolume_ = 0;                    // With the skin. Once it can be pushed.
  glm::vec3 massArm_{0};        // From a pivot to the center of mass, along its own axes. m.
  double swingPerGravity_ = 0;  // Its mass over its inertia about the pivot, 1/m².
  double turned_ = 0;           // About the pivot, rad.
  Weights weights_;
  double skinDensity_ = 0;
  std::optional<Trial> trial_;
  Motion waterAcceleration_ = Motion(0);  // In the last step.
};

}  // namespace sphlab
