#pragma once

#include <cstdint>
#include <span>

#include "core/array.h"
#include "core/point.h"
#include "fluid/kernel.h"
#include "fluid/neighbor_packs.h"
#include "search/point_cloud.h"

namespace sphlab {

// What acts on the water during one step.
struct StepParameters {
  float dt = 0;         // s
  float gravity = 0;    // m/s², downwards
  float viscosity = 0;  // m²/s
  float maxSpeed = 0;   // m/s. Faster particles would pass through each other within a step.
};

// The particles and their tank. The arrays of points are padded to whole packs, and then hold one
// more, the filler: a particle so far away that it affects nobody.
struct Fluid {
  Fluid(int dimensionCount, float particleSpacing, const Box& walls, std::span<const Point> sites);

  float radius() const { return kRadiusInSpacings * spacing; }
  std::size_t packCount() const { return blockCount(count, kPackSize); }
  PointCloud cloud() const { return {{position.data(), count}, dimensions, radius(), ids, &tank}; }

  // Particle k becomes what particle order[k] was. Neighbors must be set again afterwards.
  void reorder(std::span<const std::uint32_t> order);

  void setNeighbors(const NeighborLists& lists);

  // Of the bits of all positions and velocities.
  std::uint64_t checksum() const;

  std::size_t memoryBytes() const;

  int dimensions;
  float spacing;  // m
  Box tank;
  std::size_t count;

  Array<Point> position;  // m
  Array<Point> velocity;  // m/s
  Array<Point> spare;     // A pass that reads neighbors' values writes its results here.

  Array<std::uint32_t> ids;  // What each particle's index was at the start.
  Array<std::uint32_t> spareIds;

  NeighborPacks neighbors;
  // For each entry of `neighbors`, g in: gradient of density / rest density = -g (x_i - x_j).
  Array<float> pairGradient;
};

}  // namespace sphlab
