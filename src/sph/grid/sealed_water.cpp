#include "sph/grid/sealed_water.h"

#include <algorithm>
#include <numeric>

namespace sphlab {
namespace {

// What the corrective pressure is asked to add to the water's volume, in cells.
float expansionOf(const GridFields& grid, float dt) {
  GridFields::Equations::Row sums{};
  for (std::size_t chunk = 0; chunk < grid.wet.size(); ++chunk) {
    for (const GridFields::Equations& half : grid.equations[chunk]) {
#pragma omp simd
      for (std::size_t k = 0; k < sums.size(); ++k)
        sums[k] += half.inverseDiagonal[kCorrective][k] > 0 ? half.source[kCorrective][k] : 0;
    }
    if (grid.patches.empty()) continue;
    const float* const evenLoad = &grid.evenLoad[grid.wet[chunk]];
    for (std::size_t k = 0; k < sums.size(); ++k)
      sums[k] -= dt * dt * (evenLoad[k] + evenLoad[k + sums.size()]);
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0F);
}

// What is left of an expansion once the free surface has moved as far as it ever does in a step.
float beyondSurface(float expansion, const GridFields& grid) {
  const float mostMove = 0.25F * grid.lattice.spacing / grid.lattice.pitch.y;  // In cells.
  for (auto first = grid.active.rbegin(); first != grid.active.rend() && expansion > 0; ++first) {
    for (std::uint32_t node = *first; node < *first + Lattice::kChunk; ++node) {
      if (grid.depth[node] <= 0 && grid.volume[node] > 0)
        expansion -= mostMove * grid.openings.capacity()[node];
    }
  }
  return expansion;
}

// A body with air on one side makes room by moving.
bool hasLid(const GridFields& grid) {
  float dryArea = 0;
  float area = 0;
  for (const GridFields::Patch& patch : grid.patches) {
    bool isDry = !patch.isCovered;
    grid.openings.forEachCorner(patch.corners, [&](std::uint32_t node, float, const glm::vec3&) {
      isDry &= grid.volume[node] == 0;
    });
    dryArea += isDry ? patch.area : 0;
    area += patch.area;
  }
  return dryArea > 0.05F * area;
}

// The void at a node, in cells. All wet ones have a little, in case there is no other.
float voidAt(std::uint32_t node, const GridFields& grid) {
  if (grid.depth[node] <= 0) return 0;
  const float volume = grid.volume[node];
  return std::max(0.97F * grid.openings.capacity()[node] - volume, 0.0F) + 0.01F * volume;
}

}  // namespace

void confineSealedWater(GridFields& grid, float dt) {
  const float expansion = beyondSurface(expansionOf(grid, dt), grid);
  if (expansion <= 0 || hasLid(grid)) return;
  float voids = 1e-30F;
  for (const std::uint32_t first : grid.wet) {
    for (std::uint32_t k = 0; k < Lattice::kChunk; ++k) voids += voidAt(first + k, grid);
  }
  for (std::size_t chunk = 0; chunk < grid.wet.size(); ++chunk) {
    for (std::uint32_t k = 0; k < Lattice::kChunk; ++k) {
      grid.equations[chunk][k % 2].source[kCorrective][k / 2] -=
          expansion * (voidAt(grid.wet[chunk] + k, grid) / voids);
    }
  }
}

}  // namespace sphlab
