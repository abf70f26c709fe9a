#pragma once

#include "search/spatial_order.h"
#include "sph/boundary/solid_contacts.h"
#include "sph/simd/block_totals.h"
#include "sph/simd/neighbor_packs.h"

namespace sphlab {

// The linear system of a dfsph solve, a value for each particle.
struct PressureSystem {
  std::array<Array<float>, 3> negativeGradient;  // As in DensitySums.
  Array<float> excess;                           // Density / rest density - 1.
  Array<float> inverseStiffness;
  Array<float> source;              // The compression that the step would bring without pressure.
  Array<float> previousMultiplier;  // Before the last iteration.
  Array<Point> trialMove;  // m, by the present multipliers; then its dot with the position.
};

// The working arrays of a step. No step reads what an earlier one left here; they are kept only so
// that their memory is. Each is sized by the pass that fills it.
struct Scratch {
  NeighborPacks neighbors;
  // For each entry of `neighbors`, g in: gradient of density / rest density = -g (x_i - x_j). It is
  // held in whole multiples of gradientUnit(), which halves the memory and keeps g_ij = g_ji.
  Array<std::uint16_t> pairGradient;
  SolidContacts contacts;
  BlockTotals totals;

  // Two values that a pass needs of each neighbor share a Point, so that one load gets both.
  Array<Point> positionAndMultiplier;  // pbf
  Array<Point> positionAndVelocity;    // Viscosity in 2D.
  Array<Point> nextVelocity;           // Written while neighbors still read the present one.
  PressureSystem system;               // dfsph
  NeighborPacks distantNeighbors;      // Surface tension.

  SpatialOrder order;
  Array<std::byte> reorderedColumn;

  std::size_t memoryBytes() const {
    const auto& [x, y, z] = system.negativeGradient;
    return neighbors.memoryBytes() + contacts.memoryBytes() + distantNeighbors.memoryBytes() +
           order.memoryBytes() +
           bytesHeld(pairGradient, positionAndMultiplier, positionAndVelocity, nextVelocity, x, y,
                     z, system.excess, system.inverseStiffness, system.source,
                     system.previousMultiplier, system.trialMove, reorderedColumn);
  }
};

// One step of Scratch::pairGradient: the spline's largest g over 65,000, so that all fit 16 bits.
inline float gradientUnit(const State& state) {
  return 12 * cubicSplineScale(state.dimensions) / (state.radius() * state.radius() * 65000);
}

}  // namespace sphlab
