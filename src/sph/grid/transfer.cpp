#include "sph/grid/transfer.h"

#include "core/vector.h"
#include "sph/grid/felt_pressure.h"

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

// As FeltPressure: for each GridPressure its value, then its gradient along each axis.
template <std::size_t D>
using Felt = float[2][1 + D][kLanes];

template <std::size_t D>
using CornerValues = std::array<std::array<Floats, 1 << D>, 2>;

// Both values at each of two nodes that follow each other along x.
HWY_INLINE std::array<Floats, 4> loadPair(NodeValues<glm::vec2> values, Ints cells,
                                          std::uint32_t offset) {
  HWY_ALIGN std::uint32_t indices[kLanes];
  hn::Store(hn::BitCast(kU32, cells) + hn::Set(kU32, offset), kU32, indices);
  return loadTransposed(kF32, [&](std::size_t lane) { return &values[indices[lane]].x; });
}

// A kink in the pressures would part the rows of particles at a level of nodes. So within half a
// cell they follow a parabola. This gives each upright edge of the cell its tangent.
template <std::size_t D>
HWY_INLINE void roundOff(const GridFields& grid, const Places<D>& places, CornerValues<D>& values) {
  const Floats past = places.inCell[1] - splat(0.5F);
  const Ints nearest =
      places.cell +
      hn::IfThenElseZero(hn::RebindMask(kI32, past > splat(0)),
                         hn::Set(kI32, static_cast<std::int32_t>(grid.lattice.stride[1])));
  const Floats below = past * (splat(0.5F) * past - places.inCell[1]);
  for (int corner = 0; corner < 1 << D; corner += 4) {
    const auto bends = loadPair(grid.bend, nearest, grid.lattice.offsetOf(corner));
    for (int k = 0; k < 4; ++k) {
      values[k % 2][corner + k / 2] += bends[k] * below;
      values[k % 2][corner + k / 2 + 2] += bends[k] * (below + past);
    }
  }
}

// What feltPressureAt gives beside a solid, where nothing is rounded, if all corners are in sight.
template <std::size_t D>
HWY_INLINE void interpolate(const GridFields& grid, const Places<D>& places, Felt<D>& felt) {
  CornerValues<D> values;
#pragma GCC unroll 4
  for (int corner = 0; corner < 1 << D; corner += 2) {
    const auto pair = loadPair(grid.felt, places.cell, grid.lattice.offsetOf(corner));
    for (int k = 0; k < 4; ++k) values[k % 2][corner + k / 2] = pair[k];
  }
  roundOff(grid, places, values);
#pragma GCC unroll 2
  for (int k = 0; k < 2; ++k) {
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < D; ++axis) {
#pragma GCC unroll 8
      for (int low = 0; low < 1 << D; ++low) {
        if ((low >> axis & 1) != 0) continue;
        Floats& slope = values[k][low | 1 << axis];
        slope -= values[k][low];
        values[k][low] = hn::MulAdd(places.inCell[axis], slope, values[k][low]);
      }
    }
    hn::Store(values[k][0], kF32, felt[k][0]);
    for (std::size_t axis = 0; axis < D; ++axis)
      hn::Store(values[k][1 << axis] * splat(1 / grid.lattice.pitch[axis]), kF32,
                felt[k][1 + axis]);
  }
}

// For a particle beside a thin wall.
template <std::size_t D>
HWY_NOINLINE void interpolateInDividedCell(const State& state, const GridFields& grid,
                                           std::size_t particle, Felt<D>& felt) {
  const FeltPressure own = feltPressureOn(state, grid, particle);
  for (int k = 0; k < 2; ++k) {
    felt[k][0][particle % kLanes] = own.value[k];
    for (std::size_t axis = 0; axis < D; ++axis)
      felt[k][1 + axis][particle % kLanes] = own.gradient[axis][k];
  }
}

template <std::size_t D>
void gatherPushes(State& state, Scratch& scratch, const std::optional<Correction>& correction,
                  Range packs) {
  const GridFields& grid = scratch.grid;
  const Floats perHead = splat(1 / (grid.cellHead + 1e-20F));
  forEachLanes<D>(state, scratch, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Points<D> position = lanes.load(state.particles.position);
    const Places<D> places(grid.lattice, position.vector);
    HWY_ALIGN Felt<D> felt;
    interpolate(grid, places, felt);
    if (grid.openings.hasDividedCells()) {
      HWY_ALIGN std::int32_t cells[kLanes];
      hn::Store(places.cell, kI32, cells);
      for (std::size_t lane = 0; lane < lanes.realCount(); ++lane) {
        if (grid.openings.isDivided(cells[lane]))
          interpolateInDividedCell<D>(state, grid, lanes.first() + lane, felt);
      }
    }
    const Floats inverseMass = lanes.inverseMass(scratch.mixture);
    const auto pushBy = [&](GridPressure pressure) HWY_ATTR {
      return Vectors<D>{perAxis<D>([&](std::size_t axis) HWY_ATTR {
        return hn::Neg(inverseMass) * hn::Load(kF32, felt[pressure][1 + axis]);
      })};
    };
    // The derivative of actingShareOf.
    const Floats heads = hn::Load(kF32, felt[kHydrostatic][0]) * perHead;
    Floats share = splat(0);
    for (const LiftRamp& ramp : kLiftRamps)
      share += splat(ramp.share) * hn::Clamp(heads * splat(1 / ramp.cells), splat(0), splat(1));
    const Vectors<D> lift = pushBy(kHydrostatic) * share;
    if (correction) {
      const Points<D> before = lanes.load(correction->target);
      Vectors<D> after = before.vector.plus(pushBy(kCorrective), splat(1));
      if (correction->liftScale > 0)
        after = after.plus(lift - lanes.load(state.particles.lift).vector,
                           splat(correction->liftScale));
      lanes.store(correction->target, after, before.value);
    }
    // Under dfsph a position's fourth value is now the divergence solve's multiplier, and else 0.
    // The lift has room to keep it for whoever measures the pressure.
    lanes.store(state.particles.lift, lift, position.value);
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
