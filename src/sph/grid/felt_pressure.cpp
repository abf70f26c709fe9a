#include "sph/grid/felt_pressure.h"

#include <bit>

#include "core/vector.h"

namespace sphlab {
namespace {

using CornerValues = std::array<glm::vec2, 8>;

// The mean of some nodes' pressures, each carried on to one node as in still water.
class CarriedMean {
 public:
  // `rise` is what the hydrostatic pressure gains over a cell, along each axis.
  explicit CarriedMean(const glm::vec3& rise) : rise_(rise) {}

  void add(const glm::vec2& value, const glm::ivec3& cellsToGo) {
    sums_ += glm::vec3(value, 1);
    sums_[kHydrostatic] += glm::dot(rise_, glm::vec3(cellsToGo));
  }
  glm::vec2 mean() const { return glm::vec2(sums_) / sums_.z; }

 private:
  glm::vec3 rise_;
  glm::vec3 sums_{0};
};

// What all the water that is parted from a node takes for its pressures.
glm::vec2 pressuresBehind(std::uint32_t node, unsigned partedSides, const GridFields& grid,
                          const glm::vec3& rise) {
  if (partedSides == Openings::Mark::kAtWallsEnd) return grid.felt[node];
  CarriedMean sides(rise);
  for (; partedSides != 0; partedSides &= partedSides - 1) {
    const int side = std::countr_zero(partedSides);
    const int way = side % 2 * 2 - 1;
    sides.add(grid.felt[node + way * grid.lattice.stride[side / 2]], -way * bitsOf(1 << side / 2));
  }
  return sides.mean();
}

// A hidden corner has the same pressures in every cell, or the field would have seams, which drive
// currents. But a pressure from behind a wall must not reach through it. So they are held near
// those of the corners in sight, and a hydrostatic one that is far off is of other water.
void fillHiddenCorners(CornerValues& values, std::uint32_t cell, unsigned visible,
                       const GridFields& grid, const glm::vec3& weight) {
  const glm::vec3 rise = weight * grid.lattice.pitch;
  const unsigned all = (1U << grid.lattice.cornerCount()) - 1;
  for (unsigned hidden = all & ~visible; hidden != 0; hidden &= hidden - 1) {
    const int corner = std::countr_zero(hidden);
    unsigned nearest = visible & (1U << (corner ^ 1) | 1U << (corner ^ 2) | 1U << (corner ^ 4));
    if (nearest == 0) nearest = visible;
    CarriedMean inSight(rise);
    for (; nearest != 0; nearest &= nearest - 1) {
      const int other = std::countr_zero(nearest);
      inSight.add(values[other], bitsOf(corner) - bitsOf(other));
    }
    values[corner] = inSight.mean();

    const std::uint32_t node = cell + grid.lattice.offsetOf(corner);
    const unsigned partedSides = grid.openings.marks()[node].partedSides();
    if (partedSides == 0) continue;
    const glm::vec2 offset = pressuresBehind(node, partedSides, grid, rise) - values[corner];
    const glm::vec2 most(
        std::clamp((3 * grid.cellHead - std::abs(offset[kHydrostatic])) / 2, 0.0F, grid.cellHead),
        grid.leeway);
    values[corner] += glm::clamp(offset, -most, most);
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
  fillHiddenCorners(values, cell, visible, grid, weight);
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
