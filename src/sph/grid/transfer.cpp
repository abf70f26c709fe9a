#include "sph/grid/transfer.h"

#include "core/vector.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sph/grid/transfer.cpp"
#include <hwy/foreach_target.h>

#include "sph/simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

using Ints = hn::Vec<decltype(kI32)>;

// Where particles are in the lattice.
template <std::size_t D>
struct Places {
  HWY_INLINE Places(const Lattice& lattice, const Vectors<D>& position)
      : cell(hn::Set(kI32, static_cast<std::int32_t>(lattice.first))) {
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < D; ++axis) {
      const Floats scaled =
          (position[axis] - splat(lattice.origin[axis])) * splat(1 / lattice.pitch[axis]);
      const Floats whole = hn::Clamp(hn::Floor(scaled), splat(0),
                                     splat(static_cast<float>(lattice.cells[axis] - 1)));
      inCell[axis] = hn::Clamp(scaled - whole, splat(0), splat(1));
      cell += hn::ConvertTo(kI32, whole) *
              hn::Set(kI32, static_cast<std::int32_t>(lattice.stride[axis]));
    }
  }

  Ints cell;
  Vectors<D> inCell;  // From 0 to 1.
};

// For a particle beside a thin wall, which leaves out the corners behind that.
HWY_NOINLINE void spreadInDividedCell(const GridFields& grid, const glm::vec3& position,
                                      const float* values, Tally& tally) {
  grid.openings.forEachVisibleCorner(
      position, position, [&](std::uint32_t node, float weight, const glm::vec3&) {
        for (std::size_t k = 0; k < 4; ++k)
          (*tally.at(node))[k] += static_cast<std::int32_t>(weight * values[k]);
      });
}

template <std::size_t D>
void spread(const State& state, Scratch& scratch, std::span<const float> excesses, Tally& tally,
            Range packs) {
  const GridFields& grid = scratch.grid;
  const Lattice lattice = grid.lattice;
  const bool mayBeDivided = grid.openings.hasDividedCells();
  const Floats perSquaredSpeed =
      splat(1 / (state.conditions.waveSpeed * state.conditions.waveSpeed));
  std::uint8_t* const hasCell = tally.hasCell.data();

  forEachLanes<D>(state, scratch, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Places<D> places(lattice, lanes.load(state.particles.position).vector);
    const Floats unit = splat(Tally::kUnit);
    const Floats squaredSpeed =
        lanes.load(state.particles.velocity).vector.squaredLength() * perSquaredSpeed;
    // The surface lacks neighbors, and a clump must part gently. Steps are longer in 3D.
    const Floats excess =
        hn::Clamp(lanes.load(excesses), splat(-kMaxExcess), splat((D == 2 ? 1 : 3) * kMaxExcess));
    HWY_ALIGN std::int32_t cells[kLanes];
    HWY_ALIGN float values[kLanes][4];
    HWY_ALIGN float weights[1 << D][kLanes];
    hn::Store(places.cell, kI32, cells);
    hn::StoreInterleaved4(unit, unit * excess, unit * hn::Min(squaredSpeed, splat(8)),
                          unit * lanes.inverseMass(scratch.mixture), kF32, values[0]);
    for (int corner = 0; corner < 1 << D; ++corner) {
      Floats weight = splat(1);
      for (std::size_t axis = 0; axis < D; ++axis)
        weight *= (corner >> axis & 1) != 0 ? places.inCell[axis] : splat(1) - places.inCell[axis];
      hn::Store(weight, kF32, weights[corner]);
    }
    for (std::size_t lane = 0; lane < lanes.realCount(); ++lane) {
      const auto cell = static_cast<std::uint32_t>(cells[lane]);
      hasCell[cell / Lattice::kChunk] = 1;
      if (mayBeDivided && grid.openings.isDivided(cell)) {
        spreadInDividedCell(grid, toVector(state.particles.position[lanes.first() + lane]),
                            values[lane], tally);
        continue;
      }
#pragma GCC unroll 4
      for (int corner = 0; corner < 1 << D; corner += 2) {
        Tally::Sums* const pair = tally.at(cell + lattice.offsetOf(corner));
        for (int x = 0; x < 2; ++x) {
#pragma omp simd
          for (int k = 0; k < 4; ++k)
            pair[x][k] += static_cast<std::int32_t>(weights[corner + x][lane] * values[lane][k]);
        }
      }
    }
  });
}

HWY_FLATTEN void spreadInAnyDimension(const State& state, Scratch& scratch,
                                      std::span<const float> excess, Tally& tally, Range packs) {
  if (state.dimensions == 2) return spread<2>(state, scratch, excess, tally, packs);
  spread<3>(state, scratch, excess, tally, packs);
}

// Both pushes along `axis` between a node and a thin wall, at `away` cells from the node. `beyond`
// is the node on its other side.
glm::vec2 pushesBeforeWall(const GridFields& grid, int axis, std::uint32_t node,
                           std::uint32_t beyond, float away, float gravity) {
  const std::uint32_t edge = std::min(node, beyond);
  if (grid.openings.openness(axis)[edge] == 0) {
    // Between two walls there is no edge to go by, and the water has nowhere to fall.
    const float most = grid.pressure[kHydrostatic][node] / grid.lattice.pitch[axis];
    const float density = (grid.volume[node] + 1e-9F) / (grid.mobility[node] + 1e-9F);
    return {std::clamp(-density * gravity, -most, most), 0};
  }
  // Toward the wall the water is carried in full, and the corrective push fades.
  const glm::vec2 next = grid.pushesOn(axis, edge);
  const float wetShare =
      grid.depth[node] > 0 ? wetShareOf(grid.depth[node], grid.depth[beyond]) : 1;
  return glm::mix(glm::vec2(next[kHydrostatic] / wetShare, 0), next, std::max(0.0F, 0.5F - away));
}

// Both pushes along `axis`, for a particle beside a thin wall. It takes them from the edges on its
// own side.
HWY_NOINLINE glm::vec2 pushesInDividedCell(const GridFields& grid, const glm::vec3& position,
                                           int axis, float gravity) {
  const Lattice& lattice = grid.lattice;
  const glm::ivec3 cell = lattice.cellOf(position);
  const glm::vec3 place = lattice.placeIn(cell, position);
  const unsigned visible = grid.openings.visibleCorners(lattice.nodeAt(cell), place);
  const std::uint32_t stride = lattice.stride[axis];
  const float along = place[axis];
  glm::vec2 sum(0);
  float total = 1e-6F;
  for (int corner = 0; corner < lattice.cornerCount(); ++corner) {
    const bool seesLow = (visible >> corner & 1) != 0;
    const bool seesHigh = (visible >> (corner | 1 << axis) & 1) != 0;
    if ((corner >> axis & 1) != 0 || (!seesLow && !seesHigh)) continue;
    const std::uint32_t low = lattice.nodeAt(cell) + lattice.offsetOf(corner);
    const std::uint32_t high = low + stride;
    const float weight = cornerWeight(corner, place, lattice.dimensions, axis);
    if (!seesHigh) {
      sum += weight * pushesBeforeWall(grid, axis, low, low - stride, along, gravity);
    } else if (!seesLow) {
      sum += weight * pushesBeforeWall(grid, axis, high, high + stride, 1 - along, gravity);
    } else {
      sum += weight * glm::mix(grid.pushesOn(axis, low),
                               grid.pushesOn(axis, along > 0.5F ? high : low - stride),
                               std::abs(along - 0.5F));
    }
    total += weight;
  }
  return sum / total;
}

// Both pushes along one axis, interpolated between the middles of the edges.
template <std::size_t D>
HWY_INLINE std::array<Floats, 2> pushesAlong(std::size_t axis, const GridFields& grid,
                                             const Places<D>& places) {
  const auto isLow = places.inCell[axis] < splat(0.5F);
  const Vectors<D> between{perAxis<D>([&](std::size_t each) HWY_ATTR {
    return each != axis ? places.inCell[each]
                        : places.inCell[each] + hn::IfThenElse(isLow, splat(0.5F), splat(-0.5F));
  })};
  const Ints edge =
      places.cell -
      hn::IfThenElseZero(hn::RebindMask(kI32, isLow),
                         hn::Set(kI32, static_cast<std::int32_t>(grid.lattice.stride[axis])));
  HWY_ALIGN std::uint32_t offsets[kLanes];
  hn::Store(hn::BitCast(kU32, edge + edge), kU32, offsets);

  std::array<Floats, 2> pushes{splat(0), splat(0)};
#pragma GCC unroll 4
  for (int line = 0; line < 1 << (D - 1); ++line) {
    const float* const edges = grid.push[axis].data() + 2 * grid.lattice.offsetOf(2 * line);
    const auto pair = loadTransposed(kF32, [&](std::size_t lane) { return edges + offsets[lane]; });
    Floats weight = splat(1);
    for (std::size_t other = 1; other < D; ++other)
      weight *= (line >> (other - 1) & 1) != 0 ? between[other] : splat(1) - between[other];
    for (std::size_t k = 0; k < 2; ++k)
      pushes[k] =
          hn::MulAdd(hn::MulAdd(pair[k + 2] - pair[k], between[0], pair[k]), weight, pushes[k]);
  }
  return pushes;
}

template <std::size_t D>
void gatherPushes(State& state, Scratch& scratch, const std::optional<Correction>& correction,
                  Range packs) {
  const GridFields& grid = scratch.grid;
  forEachLanes<D>(state, scratch, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Points<D> position = lanes.load(state.particles.position);
    const Places<D> places(grid.lattice, position.vector);
    HWY_ALIGN float pushes[2][D][kLanes];
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < D; ++axis) {
      const auto both = pushesAlong(axis, grid, places);
      for (std::size_t k = 0; k < 2; ++k) hn::Store(both[k], kF32, pushes[k][axis]);
    }
    if (grid.openings.hasDividedCells()) {
      HWY_ALIGN std::int32_t cells[kLanes];
      hn::Store(places.cell, kI32, cells);
      for (std::size_t lane = 0; lane < lanes.realCount(); ++lane) {
        if (!grid.openings.isDivided(cells[lane])) continue;
        for (std::size_t axis = 0; axis < D; ++axis) {
          const glm::vec2 both =
              pushesInDividedCell(grid, toVector(state.particles.position[lanes.first() + lane]),
                                  axis, state.conditions.gravity[axis]);
          for (int k = 0; k < 2; ++k) pushes[k][axis][lane] = both[k];
        }
      }
    }
    const Floats inverseMass = lanes.inverseMass(scratch.mixture);
    const auto pushBy = [&](GridPressure pressure) HWY_ATTR {
      return Vectors<D>{perAxis<D>([&](std::size_t axis) HWY_ATTR {
        return inverseMass * hn::Load(kF32, pushes[pressure][axis]);
      })};
    };
    // Under dfsph a position's fourth value is now the divergence solve's multiplier, and else 0.
    // The lift has room to keep it for whoever measures the pressure.
    lanes.store(state.particles.lift, pushBy(kHydrostatic), position.value);
    if (!correction) return;
    const Points<D> before = lanes.load(correction->target);
    lanes.store(correction->target, before.vector.plus(pushBy(kCorrective), splat(1)),
                before.value);
  });
}

SPHLAB_DEFINE_PASS(gatherPushes, const std::optional<Correction>&)

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {

SPHLAB_EXPORT_PASS(gatherPushes, const std::optional<Correction>&)
HWY_EXPORT(spreadInAnyDimension);

void spreadParticles(State& state, Scratch& scratch, std::span<const float> excess) {
  parallelFor(state.particles.packCount(), kPacksPerBlock, [&](Range packs, int worker) {
    HWY_DYNAMIC_DISPATCH(spreadInAnyDimension)
    (state, scratch, excess, scratch.grid.tallies[worker], packs);
  });
}

}  // namespace sphlab
#endif
