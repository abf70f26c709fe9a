#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include "core/point.h"

namespace sphlab {

inline glm::vec3 toVector(const Point& point) {
  return {point[0], point[1], point[2]};
}

inline Point toPoint(const glm::vec3& vector) {
  return {vector.x, vector.y, vector.z, 0};
}

inline glm::vec3 noLongerThan(float limit, const glm::vec3& vector) {
  const float length = glm::length(vector);
  return length > limit ? vector * (limit / length) : vector;
}

}  // namespace sphlab
