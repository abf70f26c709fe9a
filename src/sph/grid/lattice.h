#pragma once

#include <array>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include "core/point.h"

namespace sphlab {

// The nodes of the pressure grid. They span the tank, or a part of it, with one more layer all
// round. A cell, and an edge along each axis, have the number of the node at their low end.
struct Lattice {
  // Work is listed in chunks of so many consecutive nodes, so that dry ones cost nothing.
  static constexpr std::uint32_t kChunk = 32;

  Lattice() = default;
  // Its nodes have no numbers yet, since there may be too many.
  Lattice(const Box& tank, int dimensionCount, float particleSpacing);
  Lattice numbered() const;

  // The part with the box's cells, and on each side `margin` more, plus a share of their number.
  Lattice around(const Box& box, int margin, float share) const;
  bool covers(const Lattice& part) const;
  double nodeCount() const;

  int cornerCount() const { return 1 << dimensions; }
  // From a cell to its corner, whose bits say on which axes it is at the high end.
  std::uint32_t offsetOf(int corner) const {
    return (corner & 1) * stride[0] + (corner >> 1 & 1) * stride[1] + (corner >> 2) * stride[2];
  }
  // Counting from the tank's low corner.
  std::uint32_t nodeAt(const glm::ivec3& place) const {
    return first + place.x * stride[0] + place.y * stride[1] + place.z * stride[2];
  }
  glm::ivec3 cellOf(const glm::vec3& point) const {
    return glm::ivec3(glm::clamp((point - origin) / pitch, glm::vec3(0), glm::vec3(cells - 1)));
  }
  // From 0 to 1 along each axis.
  glm::vec3 placeIn(const glm::ivec3& cell, const glm::vec3& point) const {
    return glm::clamp((point - origin) / pitch - glm::vec3(cell), 0.0F, 1.0F);
  }
  // In 2D both have a z of 0.
  glm::vec3 cellSize() const { return {pitch.x, pitch.y, dimensions == 3 ? pitch.z : 0}; }
  glm::vec3 pointOf(const glm::ivec3& node) const { return origin + glm::vec3(node) * cellSize(); }
  float cellVolume() const { return pitch.x * pitch.y * pitch.z; }

  bool operator==(const Lattice&) const = default;

  int dimensions = 2;
  float spacing = 0;    // Of the particles, m.
  glm::vec3 origin{0};  // m
  glm::vec3 pitch{1};   // m. In 2D, z is 1.
  glm::ivec3 cells{1};
  // All odd, so that a node's neighbors all have the other parity.
  std::array<std::uint32_t, 3> stride{};
  std::uint32_t first = 0;  // The node at the tank's low corner.
  std::uint32_t size = 0;   // Whole chunks, with spare ones at both ends.
};

inline glm::ivec3 bitsOf(int corner) {
  return {corner & 1, corner >> 1 & 1, corner >> 2};
}

// The multilinear weight of a corner, for a place in the cell.
inline float cornerWeight(int corner, const glm::vec3& place, int dimensions,
                          int skippedAxis = -1) {
  float weight = 1;
  for (int axis = 0; axis < dimensions; ++axis) {
    if (axis != skippedAxis) weight *= (corner >> axis & 1) != 0 ? place[axis] : 1 - place[axis];
  }
  return weight;
}

}  // namespace sphlab
