#include "sim/solid_plan.h"

namespace sphlab {

SolidPlan SolidPlan::of(const Solid& solid) {
  const glm::vec3 center = solid.isPaddle() ? solid.home : solid.center;
  if (solid.radius == 0) {
    return {solid,
            Form::kBox,
            center - solid.halfSize,
            center + solid.halfSize,
            0,
            glm::degrees(glm::eulerAngles(solid.orientation))};
  }
  const glm::vec3 half = solid.orientation * solid.halfSize;
  return {solid, half == glm::vec3(0) ? Form::kBall : Form::kCapsule, center - half, center + half,
          solid.radius};
}

Shape SolidPlan::shape(int dimensions) const {
  if (form != Form::kBox) return Shape::capsule(dimensions, from, to, radius);
  return {dimensions, (from + to) / 2.0F, glm::quat(glm::radians(angle)), (to - from) / 2.0F, 0};
}

}  // namespace sphlab
