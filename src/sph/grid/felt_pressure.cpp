#include "sph/grid/felt_pressure.h"

#include <bit>

#include "core/vector.h"

namespace sphlab {
namespace {

using CornerValues = std::array<glm::vec2, 8>;

// The pressure behind a wall must not reach through it. So the hydrostatic one goes on from the
// nearest corners in sight, as in still water. The corrective one may differ from theirs only by as
// much as it does in still water, where the field then has no seams.
void fillHiddenCorners(CornerValues& values, unsigned visible, const GridFields& grid,
                       const glm::vec3& weight) {
  const glm::vec3 rise = weight * grid.lattice.pitch;
  const unsigned all = (1U << grid.lattice.cornerCount()) - 1;
  for (unsigned hidden = all & ~visible; hidden != 0; hidden &= hidden - 1) {
    const int corner = std::countr_zero(hidden);
    unsigned nearest = visible & (1U << (corner ^ 1) | 1U << (corner ^ 2) | 1U << (corner ^ 4));
    if (nearest == 0) nearest = visible;
    glm::vec3 sums(0);
    for (; nearest != 0; nearest &= nearest - 1) {
      const int other = std::countr_zero(nearest);
      sums += glm::vec3(values[other], 1);
      sums[kHydrostatic] += glm::dot(rise, glm::vec3(bitsOf(corner) - bitsOf(other)));
    }
    const glm::vec2 mean = glm::vec2(sums) / sums.z;
    values[corner] = {mean[kHydrostatic],
                      std::clamp(values[corner][kCorrective], mean[kCorrective] - grid.leeway,
                                 mean[kCorrective] + grid.leeway)};
  }
}

// Each round halves the corners, and leaves the slope along its axis in the other half.
template <int D>
FeltPressure interpolateCorners(CornerValues values, const glm::vec3& place,
                                const glm::vec3& pitch) {
  FeltPressure felt{};
#pragma GCC unroll 3
  for (int axis = 0; axis < D; ++axis) {
#pragma GCC unroll 8
    for (int low = 0; low < 1 << D; ++low) {
      if ((low >> axis & 1) != 0) continue;
      glm::vec2& slope = values[low | 1 << axis];
      slope -= values[low];
      values[low] += place[axis] * slope;
    }
  }
  felt.value = values[0];
  for (int axis = 0; axis < D; ++axis) felt.gradient[axis] = values[1 << axis] / pitch[axis];
  return felt;
}

}  // namespace

FeltPressure feltPressureAt(const GridFields& grid, std::uint32_t cell, const glm::vec3& place,
                            unsigned visible, const glm::vec3& weight) {
  const Lattice& lattice = grid.lattice;
  if (visible == 0) return {};
  CornerValues values;
  for (int corner = 0; corner < lattice.cornerCount(); ++corner)
    values[corner] = grid.felt[cell + lattice.offsetOf(corner)];
  fillHiddenCorners(values, visible, grid, weight);
  if (lattice.dimensions == 2) return interpolateCorners<2>(values, place, lattice.pitch);
  return interpolateCorners<3>(values, place, lattice.pitch);
}

FeltPressure feltPressureOn(const State& state, const GridFields& grid, std::size_t particle) {
  const Lattice& lattice = grid.lattice;
  const glm::vec3 position = toVector(state.particles.position[particle]);
  const glm::ivec3 cell = lattice.cellOf(position);
  const glm::vec3 place = lattice.placeIn(cell, position);
  return feltPressureAt(
      grid, lattice.nodeAt(cell), place, grid.openings.visibleCorners(lattice.nodeAt(cell), place),
      state.conditions.gravity * state.particles.liquidOf(particle).relativeDensity());
}

}  // namespace sphlab
