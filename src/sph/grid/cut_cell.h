// How solids cut one cell of the pressure grid, from samples that are about a spacing apart.
#pragma once

#include "sph/grid/cell_samples.h"

namespace sphlab {

// What a cell gives to its corners and edges. kWhole is what an open cell gives to each.
struct CutCell {
  static constexpr int kWhole = 256;

  // The number of the edge along `axis` that has this corner at its low end.
  static constexpr int edgeFrom(int corner, int axis) {
    return (corner & ((1 << axis) - 1)) | corner >> (axis + 1) << axis;
  }

  std::array<std::uint16_t, 8> corners;
  std::array<std::array<std::uint16_t, 4>, 3> edges;  // By axis, and edgeFrom.
  // A wall that is thinner than a cell can run through it, and the water on its two sides must not
  // share a node. So each sample has a bit for each corner on its own side.
  SampleCorners visible;
  SampleCorners behindWalls;  // Those that stand. It is kept while other solids come and go.
  // For each axis, the corners that are hidden from water which sees the next one along it.
  std::array<std::uint8_t, 3> parted;
  bool isDivided;  // Some sample has a hidden corner, or lies in a crevice.
};

// For the parts that come within half a spacing of the cell, and what hiddenByWalls gave.
CutCell cutCell(const Lattice& lattice, const glm::ivec3& place, CuttingParts parts,
                const SampleCorners& behindWalls);

}  // namespace sphlab
