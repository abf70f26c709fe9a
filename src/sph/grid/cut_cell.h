// How solids cut one cell of the pressure grid, from samples that are about a spacing apart.
#pragma once

#include <span>

#include "solids/shape.h"
#include "sph/grid/lattice.h"

namespace sphlab {

// What a cell gives to its corners and edges. kWhole is what an open cell gives to each.
struct CutCell {
  static constexpr int kWhole = 256;
  static constexpr int kMostSamples = 27;

  // The nearest sample to a place in the cell.
  static int sampleAt(const glm::vec3& place, int dimensions) {
    const int across = dimensions == 2 ? 4 : 3;
    const glm::ivec3 sample = glm::min(glm::ivec3(place * static_cast<float>(across)), across - 1);
    return sample.x + across * (sample.y + across * sample.z);
  }

  // The number of the edge along `axis` that has this corner at its low end.
  static constexpr int edgeFrom(int corner, int axis) {
    return (corner & ((1 << axis) - 1)) | corner >> (axis + 1) << axis;
  }

  std::array<std::uint16_t, 8> corners;
  std::array<std::array<std::uint16_t, 4>, 3> edges;  // By axis, and edgeFrom.
  // A wall that is thinner than a cell can run through it, and the water on its two sides must not
  // share a node. So each sample has a bit for each corner on its own side.
  std::array<std::uint8_t, kMostSamples> visible;
  // For each axis, the corners that are hidden from water which sees the next one along it.
  std::array<std::uint8_t, 3> parted;
  // The corners in a channel between two walls, which is too narrow for edges to follow it.
  std::uint8_t inChannel;
  bool isDivided;  // Some sample has a hidden corner, or lies in a crevice.
};

// A rounded box or a mesh.
struct CuttingPart : Shape {
  bool isLonePlank = false;  // A whole body, which the water beside it touches on both faces.
};

// For the cell that starts at `low`, and the parts that come within half a spacing of it.
CutCell cutCell(const Lattice& lattice, const glm::vec3& low,
                std::span<const CuttingPart* const> parts);

}  // namespace sphlab
