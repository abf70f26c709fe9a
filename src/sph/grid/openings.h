// How much of each node and edge of the pressure grid is open to water, after the variational
// treatment of solids by Batty, Bertails and Bridson 2007.
#pragma once

#include <span>
#include <vector>

#include "core/array.h"
#include "solids/solid.h"
#include "sph/grid/lattice.h"

namespace sphlab {

// It depends only on the lattice and on where the solids now are. Only the cells of those that have
// moved are worked out again.
class Openings {
 public:
  void update(const Lattice& lattice, std::span<const Solid> solids);

  // Both are 1 in open water, a half along a wall, and 0 deep in a solid.
  const float* capacity() const { return capacity_.data(); }                // Of a node.
  const float* openness(int axis) const { return openness_[axis].data(); }  // Of an edge.

  // A thin wall can run through a cell. Water then belongs only to the corners on its own side.
  bool hasDividedCells() const { return !cells_.empty(); }
  bool isDivided(std::uint32_t cell) const { return (flags_[cell] & kDivided) != 0; }
  // A bit for each such corner, for a place in the cell.
  unsigned visibleCorners(std::uint32_t cell, const glm::vec3& place) const;

  // Calls visit(node, weight, the way to it in cells) for those corners of the point's cell that
  // have room for water and can be seen from `eye`. The weights add up to 1.
  template <class Visit>
  void forEachVisibleCorner(const glm::vec3& point, const glm::vec3& eye,
                            const Visit& visit) const {
    const glm::ivec3 cell = lattice_.cellOf(point);
    const glm::vec3 place = lattice_.placeIn(cell, point);
    const std::uint32_t first = lattice_.nodeAt(cell);
    const unsigned visible = visibleCorners(first, lattice_.placeIn(cell, eye));
    std::array<float, 8> weights{};
    float total = 0;
    for (int corner = 0; corner < lattice_.cornerCount(); ++corner) {
      if ((visible >> corner & 1) != 0 && capacity_[first + lattice_.offsetOf(corner)] > 0)
        total += weights[corner] = cornerWeight(corner, place, lattice_.dimensions) + 1e-4F;
    }
    for (int corner = 0; corner < lattice_.cornerCount(); ++corner) {
      if (weights[corner] > 0)
        visit(first + lattice_.offsetOf(corner), weights[corner] / total,
              glm::vec3(bitsOf(corner)) - place);
    }
  }

  std::size_t memoryBytes() const {
    return bytesHeld(capacity_, openness_[0], openness_[1], openness_[2], cells_, flags_);
  }

 private:
  static constexpr std::uint8_t kCut = 1;  // It has an entry in cells_ that counts.
  static constexpr std::uint8_t kDivided = 2;
  static constexpr std::uint8_t kCellListed = 4;
  static constexpr std::uint8_t kNodeListed = 8;

  // What a cell gives to its corners and edges. kWhole is what an open cell gives to each.
  struct Cell {
    static constexpr float kWhole = 256;

    std::array<std::uint16_t, 8> corners;
    std::array<std::array<std::uint16_t, 8>, 3> edges;  // By axis, and the corner at the low end.
    std::array<std::uint8_t, 27> visible;               // For each sample.
  };

  void listAround(const Shape& shape);
  void sampleCell(const glm::ivec3& place, std::span<const Solid> solids);
  void sumNode(const glm::ivec3& place);

  Lattice lattice_;
  std::vector<Shape> shapes_;  // As of the last update.
  std::vector<Box> bounds_;
  Array<float> capacity_;
  std::array<Array<float>, 3> openness_;
  Array<Cell> cells_;
  std::vector<std::uint8_t> flags_;
  std::vector<glm::ivec3> staleCells_;
  std::vector<glm::ivec3> staleNodes_;
};

}  // namespace sphlab
