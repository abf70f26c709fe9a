// How much of each node and edge of the pressure grid is open to water, after the variational
// treatment of solids by Batty, Bertails and Bridson 2007.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/array.h"
#include "solids/solid.h"
#include "sph/grid/cut_cell.h"

namespace sphlab {

// It depends only on the lattice and on where the solids now are. Only the cells of those that have
// moved are worked out again.
class Openings {
 public:
  void update(const Lattice& lattice, std::span<const Solid> solids);

  // Numbers that are 1 in open water, a half along a wall, and 0 deep in a solid.
  struct Shares {
    static constexpr float kUnit = 1.0F / (8 * CutCell::kWhole);

    float operator[](std::ptrdiff_t k) const { return kUnit * static_cast<float>(units[k]); }
    Shares operator+(std::ptrdiff_t k) const { return {units + k}; }

    const std::uint16_t* units;
  };
  Shares capacity() const { return {capacity_.data()}; }                // Of each node.
  Shares openness(int axis) const { return {openness_[axis].data()}; }  // Of each edge.

  // How solids meet a node.
  struct Mark {
    // A path through the water leads around the wall, so both sides share the node's pressure.
    static constexpr unsigned kAtWallsEnd = 63;

    // A bit for the low and the high neighbor on each axis that is behind a thin wall.
    unsigned partedSides() const { return bits & kAtWallsEnd; }
    int isCut() const { return bits >> 7; }  // 1 if a solid takes some of its capacity, else 0.

    std::uint8_t bits;
  };
  const Mark* marks() const { return marks_.data(); }

  // A thin wall can run through a cell. Water then belongs only to the corners on its own side.
  bool hasDividedCells() const { return dividedCount_ > 0; }
  bool isDivided(std::uint32_t cell) const { return (flags_[cell] & kDivided) != 0; }
  // A bit for each such corner that has room for water, for a place in the cell.
  unsigned visibleCorners(std::uint32_t cell, const glm::vec3& place) const;

  // The corners of a point's cell that are visible from `eye`.
  struct Corners {
    std::uint32_t cell;
    glm::vec3 place;               // Of the point in it, from 0 to 1.
    std::array<float, 8> weights;  // They add up to 1, unless there is no such corner.
  };
  Corners cornersSeen(const glm::vec3& point, const glm::vec3& eye) const;

  // Calls visit(node, weight, the way to it in cells) for each.
  template <class Visit>
  void forEachCorner(const Corners& corners, const Visit& visit) const {
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; ++corner) {
      if (corners.weights[corner] > 0)
        visit(corners.cell + lattice_.offsetOf(corner), corners.weights[corner],
              glm::vec3(bitsOf(corner)) - corners.place);
    }
  }
  template <class Visit>
  void forEachVisibleCorner(const glm::vec3& point, const glm::vec3& eye,
                            const Visit& visit) const {
    forEachCorner(cornersSeen(point, eye), visit);
  }

  std::size_t memoryBytes() const {
    return bytesHeld(capacity_, openness_[0], openness_[1], openness_[2], marks_, cells_, rows_,
                     freeRows_, flags_, slabs_[0], slabs_[1], slabs_[2]);
  }

 private:
  static constexpr std::uint8_t kDivided = 1;
  static constexpr std::uint8_t kCellListed = 2;
  static constexpr std::uint8_t kNodeListed = 4;
  static constexpr std::uint8_t kWallsChanged = 8;  // Those that stand, near a listed cell.

  struct Part : CuttingPart {
    bool isSameAs(const Part& other) const;

    std::uint64_t meshChecksum = 0;  // Its mesh may be gone by the next update.
    glm::ivec3 low{0};               // The cells that it comes near.
    glm::ivec3 high{0};
  };

  Part partOf(const Solid& solid, const Shape& shape) const;
  void listAround(const Part& part);
  void fillSlabs();
  void resampleCells();
  std::optional<CutCell> sampleCell(const glm::ivec3& place,
                                    std::optional<SampleCorners> behindWalls) const;
  void storeCell(std::uint32_t cell, const std::optional<CutCell>& cut);
  void sumNode(const glm::ivec3& place);

  Lattice lattice_;
  std::vector<Part> parts_;  // As of the last update.
  // For each axis, and each layer of cells across it, a bit for each part that comes near that.
  std::array<std::vector<std::uint64_t>, 3> slabs_;
  Array<std::uint16_t> capacity_;
  std::array<Array<std::uint16_t>, 3> openness_;
  std::vector<Mark> marks_;
  // Few cells are cut, so each has only its row of cells_. Row 0 is that of an open cell,
  // as all are until there is a solid.
  std::vector<std::uint32_t> rows_;
  std::vector<CutCell> cells_;
  std::vector<std::uint32_t> freeRows_;
  std::vector<std::uint8_t> flags_;
  std::size_t dividedCount_ = 0;
  std::vector<glm::ivec3> staleCells_;
  std::vector<glm::ivec3> staleNodes_;
};

}  // namespace sphlab
