// Most of these are plain loops over a chunk, without branches, which the compiler vectorizes for
// each instruction set.
#include "sph/grid/node_passes.h"

#include <algorithm>
#include <cmath>

#include "core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sph/grid/node_passes.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

constexpr int kChunk = Lattice::kChunk;
using Chunk = std::array<float, kChunk>;

constexpr float kSubmerged = 0.22F;  // The depth of a node that is 70% full.
constexpr float kAjar = 0.004F;      // An edge that is no more open says nothing of its other node.

// The standard library's versions return references, which GCC 12 does not always vectorize.
HWY_INLINE float positivePart(float x) {
  return x > 0 ? x : 0;
}

// How much of an edge from a wet node is under water, by the depths of its two nodes. The pressure
// reaches 0 there, and not at a dry node (the ghost fluid method).
HWY_INLINE float wetShareOf(float depth, float otherDepth) {
  return std::max(depth / (depth - std::min(otherDepth, 0.0F) + 1e-9F), 0.1F);
}

// To a node's low and high neighbor on each axis.
std::ptrdiff_t strideToward(const Lattice& lattice, int side) {
  return (side % 2 == 0 ? -1 : 1) * static_cast<std::ptrdiff_t>(lattice.stride[side / 2]);
}

HWY_INLINE Floats loadShares(Openings::Shares shares) {
  return hn::ConvertTo(kF32, hn::PromoteTo(kI32, hn::LoadU(kU16, shares.units))) *
         splat(Openings::Shares::kUnit);
}

void collectTallies(GridFields& grid, std::uint32_t first, float waveSpeed) {
  grid.clearChunk(grid.volume.slotOf(first));
  std::array<std::int32_t, 4 * kChunk> sums{};
  for (const Tally& tally : grid.tallies) tally.addTo(sums, first);
  const Lattice& lattice = grid.lattice;
  const float unit = lattice.spacing * lattice.spacing *
                     (lattice.dimensions == 3 ? lattice.spacing : 1) / lattice.cellVolume() /
                     Tally::kUnit;
  float* const volume = &grid.volume[first];
  float* const mobility = &grid.mobility[first];
  float* const excess = &grid.excess[first];
  float* const kinetic = &grid.kinetic[first];
  // Bernoulli's law takes off half the squared speed. The cells blur the pressure, so it takes four
  // times that to bring a jet to its speed before a narrow gap and not behind it.
  const float scale = 2 * waveSpeed * waveSpeed;
#pragma omp simd
  for (int k = 0; k < kChunk; ++k) {
    volume[k] = unit * static_cast<float>(sums[4 * k]);
    mobility[k] = unit * static_cast<float>(sums[4 * k + 3]);
    excess[k] = unit * static_cast<float>(sums[4 * k + 1]);
    kinetic[k] =
        scale * static_cast<float>(sums[4 * k + 2]) / static_cast<float>(sums[4 * k + 3] + 1);
  }
}

void findDepths(GridFields& grid, std::uint32_t first, const glm::vec3& down) {
  // The gap under a body must count as wet while it fills. Elsewhere so much would feed small
  // waves.
  const float levelWeight = grid.compliance.values != nullptr ? 20 : 2;
  for (std::size_t node = first; node < first + kChunk; node += kLanes) {
    const Floats capacity = loadShares(grid.openings.capacity() + node);
    Floats volumeAround = hn::Load(kF32, &grid.volume[node]);
    Floats capacityAround = capacity;
    // A node with little room sees too few particles to judge by, so it goes by its neighbors. And
    // a solid may leave it more room above than below, so it prefers a freer one at its own level.
    const Floats cramped = hn::ZeroIfNegative(splat(1) - splat(5) * capacity);
    for (int side = 0; side < 2 * grid.lattice.dimensions; ++side) {
      const std::size_t other = node + strideToward(grid.lattice, side);
      const Floats open = loadShares(grid.openings.openness(side / 2) + std::min(node, other));
      const Floats room = loadShares(grid.openings.capacity() + other);
      const Floats level = splat(levelWeight * positivePart(1 - 3 * std::abs(down[side / 2])));
      const Floats share = hn::IfThenElseZero(
          open > splat(kAjar), cramped + level * hn::ZeroIfNegative(room - capacity));
      volumeAround += share * hn::LoadU(kF32, &grid.volume[other]);
      capacityAround += share * room;
    }
    const Floats fullness = hn::Min(splat(1), volumeAround / (capacityAround + splat(1e-6F)));
    // The depth at which a flat surface gives that fullness, by the nodes' triangular weights.
    const Floats size = splat(1) - hn::Sqrt(splat(2) * hn::Min(fullness, splat(1) - fullness));
    hn::Store(hn::IfThenElse(fullness > splat(0.5F), size, hn::Neg(size)), kF32, &grid.depth[node]);
  }
}

void writeChunk(GridFields& grid, std::size_t number, const glm::vec3& gravity, float gain,
                Slack slack, float dt) {
  const std::uint32_t first = grid.wet[number];
  const float* const depth = &grid.depth[first];
  const float* const volume = &grid.volume[first];
  const float* const mobility = &grid.mobility[first];
  auto& halves = grid.equations[number];
  const auto deal = [&](const Chunk& values, const auto& rowOf) HWY_ATTR {
    for (int parity = 0; parity < 2; ++parity) {
      GridFields::Equations::Row& row = rowOf(halves[parity]);
      for (int k = 0; k < kChunk / 2; ++k) row[k] = values[2 * k + parity];
    }
  };

  Chunk diagonal{};
  Chunk inflow{};
  Chunk leastDepth;
  std::copy_n(depth, kChunk, leastDepth.begin());
  for (int side = 0; side < 2 * grid.lattice.dimensions; ++side) {
    const int axis = side / 2;
    const std::ptrdiff_t stride = strideToward(grid.lattice, side);
    const Openings::Shares open =
        grid.openings.openness(axis) + first + std::min<std::ptrdiff_t>(stride, 0);
    const float* const otherDepth = &grid.depth[first + stride];
    const float* const otherVolume = &grid.volume[first + stride];
    const float* const otherMobility = &grid.mobility[first + stride];
    const float perPitch = 1 / grid.lattice.pitch[axis];
    const float inwards = (side % 2 == 0 ? 1.0F : -1.0F) * gravity[axis] * perPitch;
    Chunk conductance;
#pragma omp simd
    for (int k = 0; k < kChunk; ++k) {
      // A pressure moves each particle by its inverse mass, so the edge conducts by their mean.
      const float inverseMass =
          (mobility[k] + otherMobility[k] + 1e-6F) / (volume[k] + otherVolume[k] + 1e-6F);
      conductance[k] = open[k] * perPitch * perPitch * inverseMass;
      diagonal[k] += conductance[k] / wetShareOf(depth[k], otherDepth[k]);
      inflow[k] += open[k] * inwards;
      leastDepth[k] = std::min(leastDepth[k], open[k] > kAjar ? otherDepth[k] : 1.0F);
    }
    deal(
        conductance, [&](auto& half) -> auto& { return half.conductance[side]; });
  }

  const float* const excess = &grid.excess[first];
  const Openings::Shares capacity = grid.openings.capacity() + first;
  const Openings::Mark* const marks = grid.openings.marks() + first;
  const float* const kinetic = &grid.kinetic[first];
  const Chunk none{};
  const float* const compliance = grid.patches.empty() ? none.data() : &grid.compliance[first];
  const float* const evenLoad = grid.patches.empty() ? none.data() : &grid.evenLoad[first];
  const float* const lastPressure = &grid.pressure[kHydrostatic][first];
  // A sealed pocket has no surface to fix its pressure, so all water is very slightly compressible.
  const float softness = 1e-6F / (grid.lattice.pitch.x * grid.lattice.pitch.x);
  const float leastOpening = 0.5F / (grid.lattice.pitch.x * grid.lattice.pitch.x);
  // Of a node's surplus of particles, taken as compression. The count is noisier in 3D.
  const float countShare = grid.lattice.dimensions == 2 ? 0.15F : 0.06F;
  std::array<Chunk, 2> source;
  std::array<Chunk, 2> inverse;
  Chunk least;
  Chunk start;
#pragma omp simd
  for (int k = 0; k < kChunk; ++k) {
    const float wet = depth[k] > 0 ? 1 : 0;
    inverse[kHydrostatic][k] = wet / (diagonal[k] + softness);
    // Particles that are crushed in a nearly closed node must not be shot out of it.
    const float leastDiagonal = leastOpening * mobility[k] / (volume[k] + 1e-6F);
    inverse[kCorrective][k] = wet / (leastDiagonal + positivePart(diagonal[k] - leastDiagonal) +
                                     softness + compliance[k]);
    source[kHydrostatic][k] = inflow[k];
    start[k] = wet * lastPressure[k];
    // The particles' density cannot see small voids, so deep nodes also hold on to their count.
    // In still water that is a little off. Beside a solid it would drive a current.
    const auto isCut = static_cast<float>(marks[k].isCut());
    const float noise = 0.012F + isCut;
    const float surplus = positivePart(volume[k] - capacity[k] - noise) -
                          positivePart(capacity[k] - volume[k] - noise);
    // So would their density, which is uneven there. But they must not jam against a body.
    const float atObstacle = compliance[k] > 0 ? 0 : isCut * volume[k];
    const float atSurface = leastDepth[k] < 0.7F ? volume[k] - atObstacle : 0;
    // Near the surface a lack of neighbors is no reason to draw the water together.
    const float shallow =
        positivePart(excess[k] - slack.atObstacles * atObstacle - slack.atSurface * atSurface);
    const float deep =
        shallow - positivePart(-excess[k] - 0.03F * atObstacle) + countShare * surplus;
    source[kCorrective][k] =
        gain * (leastDepth[k] > kSubmerged ? deep : shallow) + dt * dt * evenLoad[k];
    // Water never pulls, so the two add up to 0 or more.
    least[k] = -wet * dt * dt * positivePart(lastPressure[k] - kinetic[k]);
  }
  for (const GridPressure pressure : {kHydrostatic, kCorrective}) {
    deal(
        source[pressure], [&](auto& half) -> auto& { return half.source[pressure]; });
    deal(
        inverse[pressure], [&](auto& half) -> auto& { return half.inverseDiagonal[pressure]; });
    deal(
        pressure == kCorrective ? least : Chunk{}, [&](auto& half) -> auto& {
          return half.least[pressure];
        });
  }
  float* const even = grid.sweptPressure[kHydrostatic][0] + grid.depth.slotOf(first) / 2;
  float* const odd = grid.sweptPressure[kHydrostatic][1] + grid.depth.slotOf(first) / 2;
#pragma omp simd
  for (int k = 0; k < kChunk / 2; ++k) {
    even[k] = start[2 * k];
    odd[k] = start[2 * k + 1];
  }
}

// Also clears the swept order, whose memory is next that of `felt`.
void unsweep(GridFields& grid, std::uint32_t first) {
  for (const GridPressure pressure : {kHydrostatic, kCorrective}) {
    float* const even = grid.sweptPressure[pressure][0] + grid.depth.slotOf(first) / 2;
    float* const odd = grid.sweptPressure[pressure][1] + grid.depth.slotOf(first) / 2;
    float* const values = &grid.pressure[pressure][first];
#pragma omp simd
    for (int k = 0; k < kChunk / 2; ++k) {
      values[2 * k] = even[k];
      values[2 * k + 1] = odd[k];
      even[k] = odd[k] = 0;
    }
  }
}

// The particles can add to the grid's pressure but not take from it, so in fast water it must be
// low. Above the surface both pressures fall on below 0, as steeply as in the water beside them,
// but no more than in the lightest liquid at rest: that would throw up spray.
void findFelt(GridFields& grid, std::uint32_t first) {
  const std::array steepest{splat(grid.cellHead), splat(grid.leeway)};
  const auto wetAt = [&](std::size_t node) HWY_ATTR {
    return std::array{hn::ZeroIfNegative(hn::LoadU(kF32, &grid.pressure[kHydrostatic][node]) -
                                         hn::LoadU(kF32, &grid.kinetic[node])),
                      hn::LoadU(kF32, &grid.pressure[kCorrective][node])};
  };
  for (std::size_t node = first; node < first + kChunk; node += kLanes) {
    const Floats depth = hn::Load(kF32, &grid.depth[node]);
    const auto isWet = depth > splat(0);
    std::array felt = wetAt(node);
    if (!hn::AllTrue(kF32, isWet)) {
      // A node with no wet neighbor goes by still water.
      Floats depths = splat(0.05F);
      std::array sums{depths * steepest[kHydrostatic], splat(0)};
      for (int side = 0; side < 2 * grid.lattice.dimensions; ++side) {
        const std::size_t other = node + strideToward(grid.lattice, side);
        const Floats open = loadShares(grid.openings.openness(side / 2) + std::min(node, other));
        for (int k = 0; k < 2; ++k) sums[k] += open * wetAt(other)[k];
        depths += open * hn::ZeroIfNegative(hn::LoadU(kF32, &grid.depth[other]));
      }
      for (int k = 0; k < 2; ++k)
        felt[k] = hn::IfThenElse(
            isWet, felt[k], depth * hn::Clamp(sums[k] / depths, hn::Neg(steepest[k]), steepest[k]));
    }
    hn::StoreInterleaved2(felt[0], felt[1], kF32, &grid.felt[node].x);
  }
}

void findBends(GridFields& grid, std::uint32_t first) {
  const auto stride = static_cast<std::ptrdiff_t>(grid.lattice.stride[1]);
  const Openings::Shares open = grid.openings.openness(1) + first;
  const Openings::Mark* const marks = grid.openings.marks() + first;
  const float* const depth = &grid.depth[first];
  const float* const felt = &grid.felt[first].x;
  const float* const below = &grid.felt[first - stride].x;
  const float* const above = &grid.felt[first + stride].x;
  float* const bend = &grid.bend[first].x;
#pragma omp simd
  for (int k = 0; k < kChunk; ++k) {
    const float isFree = depth[k] * open[k] * open[k - stride] > 0 ? 1 : 0;
    const float share = isFree * static_cast<float>(1 - marks[k].isCut());
    for (int at = 2 * k; at < 2 * k + 2; ++at)
      bend[at] = share * (below[at] - 2 * felt[at] + above[at]);
  }
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {
namespace {

HWY_EXPORT(collectTallies);
HWY_EXPORT(findDepths);
HWY_EXPORT(writeChunk);
HWY_EXPORT(unsweep);
HWY_EXPORT(findFelt);
HWY_EXPORT(findBends);

constexpr std::size_t kChunksPerBlock = 32;

void forEachActive(GridFields& grid, const auto& pass, auto... arguments) {
  parallelFor(grid.active.size(), kChunksPerBlock, [&](Range range, int) {
    for (std::size_t k = range.begin; k < range.end; ++k) pass(grid, grid.active[k], arguments...);
  });
}

}  // namespace

void findWater(GridFields& grid, const Conditions& conditions) {
  forEachActive(grid, HWY_DYNAMIC_DISPATCH(collectTallies), conditions.waveSpeed);
  forEachActive(grid, HWY_DYNAMIC_DISPATCH(findDepths),
                conditions.gravity / std::max(glm::length(conditions.gravity), 1e-6F));
  grid.wet.clear();
  std::ranges::copy_if(grid.active, std::back_inserter(grid.wet), [&](std::uint32_t first) {
    return std::any_of(&grid.depth[first], &grid.depth[first] + Lattice::kChunk,
                       [](float depth) { return depth > 0; });
  });
}

void writeEquations(GridFields& grid, const glm::vec3& gravity, float gain, Slack slack, float dt) {
  resizeForOverwrite(grid.equations, grid.wet.size(), grid.wet.size() / 8);
  parallelFor(grid.wet.size(), kChunksPerBlock, [&](Range range, int) {
    for (std::size_t k = range.begin; k < range.end; ++k)
      HWY_DYNAMIC_DISPATCH(writeChunk)(grid, k, gravity, gain, slack, dt);
  });
}

void collectPressures(GridFields& grid) {
  forEachActive(grid, HWY_DYNAMIC_DISPATCH(unsweep));
}

void findFeltPressures(GridFields& grid) {
  forEachActive(grid, HWY_DYNAMIC_DISPATCH(findFelt));
  forEachActive(grid, HWY_DYNAMIC_DISPATCH(findBends));
}

}  // namespace sphlab
#endif
