#pragma once

#include <span>

#include "search/spatial_order.h"
#include "sph/boundary/solid_contacts.h"
#include "sph/liquids/mixture.h"
#include "sph/simd/block_totals.h"
#include "sph/simd/neighbor_packs.h"

namespace sphlab {

// The linear system of a dfsph solve, a value for each particle.
struct PressureSystem {
  std::array<std::span<float>, 3> negativeGradient;  // As in DensitySums.
  std::span<float> inverseStiffness;
  std::span<float> source;  // The compression that the step would bring without pressure.
  std::span<float> previousMultiplier;  // Before the last iteration.
  std::span<Point> gridMove;            // m. Part of every push of the density solve.
};

// The working arrays of a step. No step reads what an earlier one left here; they are kept only so
// that their memory is.
struct Scratch {
  NeighborPacks neighbors;
  GridFields grid;
  SolidContacts contacts;
  BlockTotals totals;
  SpatialOrder order;

  // Once the packs have replaced the search's own lists, all these live in the memory of those.
  // For each entry of `neighbors`, g in: gradient of density / rest density = -g (x_i - x_j). It is
  // held in whole multiples of gradientUnit(), which halves the memory and keeps g_ij = g_ji.
  std::span<std::uint16_t> pairGradient;
  std::span<float> excess;     // Density / rest density - 1.
  std::span<Point> stepStart;  // Where the particles were before they moved, if there are solids.
  std::span<Point> inviscidVelocity;  // Before viscosity, in a thick liquid.
  std::span<Point> cohesion;          // The pull of surface tension, if any. N/kg of water.
  PressureSystem system;              // dfsph
  Mixture mixture;

  // No two of these are needed at once, so they share their memory. Where a pass needs two values
  // of each neighbor, both are in one Point, so that one load gets them.
  Array<Point>& positionAndMultiplier() { return shared_; }  // pbf
  Array<Point>& positionAndVelocity() { return shared_; }    // Viscosity in 2D.
  Array<Point>& nextVelocity() { return shared_; }  // Written while neighbors read the present one.
  // dfsph: the move by the present multipliers, in m, and its dot with the position.
  Array<Point>& trialMove() { return shared_; }
  Array<Point>& reorderedColumn() { return shared_; }
  Array<Point>& newStepStart() { return shared_; }  // Until the search's lists are spent.

  std::size_t memoryBytes() const {
    return neighbors.memoryBytes() + contacts.memoryBytes() + order.memoryBytes() +
           grid.memoryBytes() + bytesHeld(shared_);
  }

 private:
  Array<Point> shared_;
};

// The spline's largest g, in steps of Scratch::pairGradient, so that all fit 16 bits.
inline constexpr float kSteepestGradient = 65000;

// One such step.
inline float gradientUnit(const State& state) {
  return 12 * cubicSplineScale(state.dimensions) /
         (state.radius() * state.radius() * kSteepestGradient);
}

}  // namespace sphlab
