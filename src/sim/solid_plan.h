#pragma once

#include "fluid/solid.h"

namespace sphlab {

// A solid as a scene file gives it, so that saving it again changes no bit.
struct SolidPlan : SolidNature {
  enum class Form { kBox, kBall, kCapsule };

  Form form = Form::kBox;
  // Two corners of a box before it is turned, a ball's center twice, or the ends of a capsule. m.
  glm::vec3 from{0};
  glm::vec3 to{0};
  float radius = 0;    // m
  glm::vec3 angle{0};  // Of a box: degrees about x, then y, then z.

  // Where the solid now is; a paddle in the middle of its swing.
  static SolidPlan of(const Solid& solid);

  Shape shape(int dimensions) const;
};

}  // namespace sphlab
