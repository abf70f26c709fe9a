#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>
#include <span>

#include "core/point.h"

namespace sphlab {

// All points within `radius` of a box. That covers boxes (no radius), balls (no size) and capsules
// (a size along x only). Lengths are in m.
struct Shape {
  struct Surface {
    float distance;    // Negative inside.
    glm::vec3 normal;  // Outwards.
  };

  int dimensions = 2;
  glm::vec3 center{0};
  glm::quat orientation{1, 0, 0, 0};
  glm::vec3 halfSize{0};
  float radius = 0;

  static Shape capsule(int dimensions, const glm::vec3& from, const glm::vec3& to, float radius);

  Surface surfaceNear(const glm::vec3& point) const;
  // The least distance from any point of a line segment.
  float distanceTo(const glm::vec3& from, const glm::vec3& to) const;
  Box bounds() const;
  float thickness() const;
  // From its center to its farthest point.
  float extent() const { return glm::length(halfSize) + radius; }
  // Of a box, a ball or a capsule. In 2D these are its area and its perimeter.
  float volume() const;
  float area() const;
  // Its moments of inertia about its own axes, at a density of 1. In 2D only z counts.
  glm::dvec3 inertia() const;

  // Grown, if need be, so that water of this spacing can neither cross it nor feel through it.
  Shape thickenedFor(float spacing) const;
};

// Of the tank, outside all shapes, to within a few percent of the tank's. In 2D, an area.
double freeVolume(const Box& tank, int dimensions, std::span<const Shape> shapes);

}  // namespace sphlab
