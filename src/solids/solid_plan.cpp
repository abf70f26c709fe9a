#include "solids/solid_plan.h"

namespace sphlab {

SolidPlan SolidPlan::of(const Shape& shape, const SolidNature& nature) {
  const glm::vec3 center = shape.center;
  if (shape.radius == 0) {
    return {nature,
            Form::kBox,
            center - shape.halfSize,
            center + shape.halfSize,
            0,
            glm::degrees(glm::eulerAngles(shape.orientation))};
  }
  const glm::vec3 half = shape.orientation * shape.halfSize;
  return {nature, half == glm::vec3(0) ? Form::kBall : Form::kCapsule, center - half, center + half,
          shape.radius};
}

Shape SolidPlan::shape(int dimensions) const {
  if (form != Form::kBox) return Shape::capsule(dimensions, from, to, radius);
  return {dimensions, (from + to) / 2.0F, glm::quat(glm::radians(angle)), (to - from) / 2.0F, 0};
}

}  // namespace sphlab
