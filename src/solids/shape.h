#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/point.h"

namespace sphlab {

class DistanceField;
class Mesh;
struct Assembly;

// Lengths are in m. A shape is one of three things:
// - A rounded box: all points within `radius` of a box. That covers boxes (no radius), balls (no
//   size) and capsules (a size along x only).
// - A `mesh`, or in 2D a polygon, whose walls are grown to at least twice `radius`. It is always a
//   part of an assembly, which keeps it alive.
// - An `assembly` of those two.
// For the last two, the rounded box only bounds the shape.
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

  const Mesh* mesh = nullptr;
  float scale = 1;                       // m for one of its lengths.
  const DistanceField* field = nullptr;  // If there is one, it answers for the mesh.
  std::shared_ptr<const Assembly> assembly{};

  static Shape capsule(int dimensions, const glm::vec3& from, const glm::vec3& to, float radius);
  static Shape ofMesh(std::shared_ptr<const Mesh> mesh, const glm::vec3& origin,
                      const glm::quat& orientation, float scale);
  // An assembly that is not turned, of all their parts.
  static Shape joined(std::span<const Shape> shapes, const glm::vec3& center);

  // Calls visit(shape) for each rounded box and mesh, in the same coordinates as this one.
  template <class Visit>
  void forEachPart(const Visit& visit) const;

  // Far from a mesh, and beyond `exactWithin`, the distance may be too small.
  Surface surfaceNear(const glm::vec3& point, float exactWithin = 0) const;
  // The same in the shape's own coordinates.
  Surface surfaceNearOwn(const glm::vec3& local, float exactWithin = 0) const;
  // Whether the point's distance is less than this, which is not negative. Far ones are quick.
  bool isNearer(const glm::vec3& point, float distance) const;
  // The least distance from any point of a line segment.
  float distanceTo(const glm::vec3& from, const glm::vec3& to) const;
  Box bounds() const;
  float thickness() const;  // Of its thinnest part.
  // From its center to its farthest point, or a little more.
  float extent() const { return glm::length(halfSize) + radius; }
  // In 2D, its area and its perimeter. Parts count in full, and a mesh's skin not at all.
  float volume() const;
  float area() const;

  // Grown, if need be, so that water of this spacing can neither cross it nor feel through it.
  Shape thickenedFor(float spacing) const;
  // With a field for each mesh of a shape that is thickened so.
  Shape sampledFor(float spacing) const;
};

struct Assembly {
  std::vector<Shape> parts;                        // In the coordinates of the whole.
  std::vector<std::shared_ptr<const void>> owned;  // Their meshes and fields.
};

template <class Visit>
void Shape::forEachPart(const Visit& visit) const {
  if (!assembly) return visit(*this);
  for (Shape part : assembly->parts) {
    part.center = center + orientation * part.center;
    part.orientation = orientation * part.orientation;
    visit(std::as_const(part));
  }
}

// Of the tank, outside all shapes, to within a few percent of the tank's. In 2D, an area.
double freeVolume(const Box& tank, int dimensions, std::span<const Shape> shapes);

}  // namespace sphlab
