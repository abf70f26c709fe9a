#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/array.h"
#include "core/point.h"
#include "fluid/block_totals.h"
#include "fluid/kernel.h"
#include "fluid/neighbor_packs.h"
#include "fluid/solids.h"
#include "search/point_cloud.h"

namespace sphlab {

// What a particle carries along without being moved by it.
struct Mark {
  std::uint32_t id;       // Counts the particles in the order in which they appeared.
  std::uint8_t dye;       // A row of kDyes.
  std::uint8_t fullness;  // Its density, from none at 0 to the rest density at 255.
  std::uint16_t foam;     // From none at 0 to white at 65535.
};

struct NewParticle {
  Point position;
  Point velocity;
  std::uint8_t dye = 0;
};

// The particles and what bounds them. The arrays of points are padded to whole packs, and then hold
// one more, the filler: a particle so far away that it affects nobody.
struct Fluid {
  Fluid(int dimensionCount, float particleSpacing, const Box& walls,
        std::span<const NewParticle> particles);

  float radius() const { return kRadiusInSpacings * spacing; }
  // One step of pairGradient: the spline's largest g over 65,000, so that all fit 16 bits. 1/m².
  float gradientUnit() const {
    return 12 * cubicSplineScale(dimensions) / (radius() * radius() * 65000);
  }
  std::size_t packCount() const { return blockCount(count, kPackSize); }
  PointCloud cloud() const {
    return {{position.data(), count}, dimensions, radius(), handles, &tank};
  }
  std::uint32_t nextId() const { return nextId_; }
  double meanOf(double sum) const {
    return sum / static_cast<double>(std::max<std::size_t>(count, 1));
  }

  // After any of these three, the neighbors must be set again.
  void add(std::span<const NewParticle> particles);
  void remove(std::span<const std::uint32_t> ascending);
  // Particle k becomes what particle order[k] was.
  void reorder(std::span<const std::uint32_t> order);

  void setNeighbors(const NeighborLists& lists);

  // Of the bits of all positions and velocities, those of solids too.
  std::uint64_t checksum() const;

  std::size_t memoryBytes() const;

  int dimensions;
  float spacing;  // m
  Box tank;
  Solids solids;
  std::size_t count = 0;

  Array<Point> position;  // m
  Array<Point> velocity;  // m/s
  Array<Point> spare;     // A pass that reads neighbors' values writes its results here.
  Array<float> pressure;  // Over the rest density, m²/s². Only dfsph has one.
  Array<Mark> marks;
  Array<std::uint32_t> handles;  // As PointCloud::ids. Those of removed particles are used again.

  NeighborPacks neighbors;
  // For each entry of `neighbors`, g in: gradient of density / rest density = -g (x_i - x_j).
  // As whole multiples of gradientUnit(), which halves their memory and keeps each pair's two
  // equal.
  Array<std::uint16_t> pairGradient;
  BlockTotals totals;

 private:
  void resize(std::size_t newCount);

  std::uint32_t nextId_ = 0;
};

}  // namespace sphlab
