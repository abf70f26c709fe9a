#include "sph/grid/relaxation.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numbers>

#include "core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sph/grid/relaxation.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// Relaxes the nodes of one parity, whose neighbors all have the other. Returns the largest change
// and the largest size of the pressure.
template <int D>
std::array<float, 2> sweep(GridFields& grid, GridPressure pressure, int parity, float factor,
                           Range chunks) {
  float* const own = grid.sweptPressure[pressure][parity];
  const float* const others = grid.sweptPressure[pressure][1 - parity];
  const NodeValues<float> slots = grid.depth;
  const std::array strides = grid.lattice.stride;
  const std::uint32_t* const wet = grid.wet.data();
  const auto* const all = grid.equations.data();
  Floats change = splat(0);
  Floats size = splat(0);
  for (std::size_t chunk = chunks.begin; chunk < chunks.end; ++chunk) {
    const GridFields::Equations& equations = all[chunk][parity];
    const std::size_t first = slots.slotOf(wet[chunk]) / 2;
    std::array<const float*, 2 * D> neighbors{others + first + parity - 1, others + first + parity};
    for (int axis = 1; axis < D; ++axis) {
      neighbors[2 * axis] = others + slots.slotOf(wet[chunk] + parity - strides[axis]) / 2;
      neighbors[2 * axis + 1] = others + slots.slotOf(wet[chunk] + parity + strides[axis]) / 2;
    }
    for (std::size_t k = 0; k < Lattice::kChunk / 2; k += kLanes) {
      Floats sum = hn::Load(kF32, &equations.source[pressure][k]);
      for (int side = 0; side < 2 * D; ++side)
        sum = hn::MulAdd(hn::Load(kF32, &equations.conductance[side][k]),
                         hn::LoadU(kF32, neighbors[side] + k), sum);
      const Floats before = hn::Load(kF32, own + first + k);
      const Floats wanted =
          hn::MulSub(sum, hn::Load(kF32, &equations.inverseDiagonal[pressure][k]), before);
      const Floats after = hn::Max(hn::MulAdd(wanted, splat(factor), before),
                                   hn::Load(kF32, &equations.least[pressure][k]));
      hn::Store(after, kF32, own + first + k);
      change = hn::Max(change, hn::Abs(after - before));
      size = hn::Max(size, hn::Abs(after));
    }
  }
  return {hn::GetLane(hn::MaxOfLanes(kF32, change)), hn::GetLane(hn::MaxOfLanes(kF32, size))};
}

std::array<float, 2> sweepInAnyDimension(GridFields& grid, GridPressure pressure, int parity,
                                         float factor, Range chunks) {
  return (grid.lattice.dimensions == 2 ? sweep<2> : sweep<3>)(grid, pressure, parity, factor,
                                                              chunks);
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {
namespace {

HWY_EXPORT(sweepInAnyDimension);

// Fewer chunks than this are swept sooner than threads can share them out.
constexpr std::size_t kChunksPerThread = 512;

void relaxOne(GridFields& grid, const Solve& solve, float depth) {
  // Young's best factor, for the longest wave that fits between the floor and the surface.
  const float wave = std::numbers::pi_v<float> /
                     (2 * depth * std::sqrt(static_cast<float>(grid.lattice.dimensions)));
  const float best = std::max(1.0F, 2 / (1 + wave));
  std::mutex mutex;
  const auto converges = [&](float factor) {
    std::array<float, 2> largest{};
    for (const int parity : {0, 1}) {
      parallelFor(grid.wet.size(), kChunksPerThread, [&](Range chunks, int) {
        const auto part =
            HWY_DYNAMIC_DISPATCH(sweepInAnyDimension)(grid, solve.pressure, parity, factor, chunks);
        const std::lock_guard lock(mutex);
        largest = {std::max(largest[0], part[0]), std::max(largest[1], part[1])};
      });
    }
    return largest[0] <= (2 - best) * (solve.relativeError * largest[1] + solve.absoluteError);
  };
  for (int left = 8 + static_cast<int>(6 * depth); left > 0 && !converges(best);) --left;
  // Over-relaxation leaves a rough error, and it is the gradient that counts.
  for (int smoothing = 0; smoothing < 3; ++smoothing) converges(1);
}

}  // namespace

void relaxPressures(GridFields& grid, std::span<const Solve> solves, float depth) {
  // On a small grid each solve gets a thread, and on a large one each sweep gets them all. A tiny
  // one is solved before another thread would have woken up.
  const bool isSmall = grid.wet.size() > 12 && grid.wet.size() <= kChunksPerThread;
  parallelFor(solves.size(), isSmall ? 1 : solves.size(), [&](Range range, int) {
    for (std::size_t k = range.begin; k < range.end; ++k) relaxOne(grid, solves[k], depth);
  });
}

}  // namespace sphlab
#endif
