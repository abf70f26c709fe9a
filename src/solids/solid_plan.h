#pragma once

#include "solids/shape.h"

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
  bool operator==(const SolidNature&) const = default;
};

// A solid as a scene file gives it, so that saving it again changes no bit.
struct SolidPlan : SolidNature {
  enum class Form { kBox, kBall, kCapsule };

  Form form = Form::kBox;
  // Two corners of a box before it is turned, a ball's center twice, or the ends of a capsule. m.
  glm::vec3 from{0};
  glm::vec3 to{0};
  float radius = 0;    // m
  glm::vec3 angle{0};  // Of a box: degrees about x, then y, then z.

  static SolidPlan of(const Shape& shape, const SolidNature& nature);

  Shape shape(int dimensions) const;
  bool operator==(const SolidPlan&) const = default;
};

}  // namespace sphlab
