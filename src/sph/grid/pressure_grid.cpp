#include "sph/grid/pressure_grid.h"

#include <algorithm>

#include "core/loans.h"
#include "sph/grid/body_patches.h"
#include "sph/grid/body_pressure.h"
#include "sph/grid/node_passes.h"
#include "sph/grid/relaxation.h"
#include "sph/grid/sealed_water.h"
#include "sph/grid/transfer.h"
#include "sph/liquids/blend.h"

namespace sphlab {
namespace {

constexpr std::uint32_t kChunkNodes = Lattice::kChunk;

void prepareFields(GridFields& grid, const Lattice& lattice) {
  if (grid.lattice != lattice) {
    grid = {};
    grid.lattice = lattice;
    grid.slotOfChunk.resize(lattice.size / kChunkNodes);
    grid.isActive.resize(lattice.size / kChunkNodes);
    grid.active.reserve(grid.isActive.size());
    grid.wet.reserve(grid.isActive.size());
  }
  grid.tallies.resize(threadCount());
  const auto reached = std::ranges::count_if(grid.active, [&](std::uint32_t first) {
    return std::ranges::any_of(grid.tallies, [&](const Tally& tally) { return tally.has(first); });
  });
  // A thread seldom takes more than twice its share of the particles.
  const std::size_t chunks = 2 * reached / std::max(2, threadCount());
  for (Tally& tally : grid.tallies) tally.clear(lattice, chunks);
}

// Those with a cell that holds a particle, and all within a node of them.
void listActiveChunks(GridFields& grid) {
  const Lattice& lattice = grid.lattice;
  std::ranges::fill(grid.isActive, 0);
  for (Tally& tally : grid.tallies) {
    for (auto chunk = tally.hasCell.begin();
         (chunk = std::find(chunk, tally.hasCell.end(), 1)) != tally.hasCell.end();) {
      *chunk = 0;
      const auto first = static_cast<std::uint32_t>(chunk - tally.hasCell.begin()) * kChunkNodes -
                         lattice.stride[1] - lattice.stride[2];
      for (std::uint32_t row = 0; row < (lattice.dimensions == 2 ? 3 : 9); ++row) {
        const std::uint32_t node =
            first + row % 3 * lattice.stride[1] + row / 3 * lattice.stride[2];
        for (std::uint32_t near = (node - 1) / kChunkNodes; near <= node / kChunkNodes + 1; ++near)
          grid.isActive[near] = 1;
      }
    }
  }
  grid.active.clear();
  for (std::uint32_t chunk = 0; chunk < grid.isActive.size(); ++chunk) {
    if (grid.isActive[chunk] != 0) grid.active.push_back(chunk * kChunkNodes);
  }
}

// The active chunks keep their order, and each run of them has a dry chunk on both sides. All other
// chunks share the first two.
void layOutNodes(GridFields& grid, bool hasBodies) {
  const auto endsRun = [&](std::uint32_t first) {
    return grid.isActive[first / kChunkNodes + 1] == 0;
  };
  std::ranges::fill(grid.slotOfChunk, 0);
  std::uint32_t slots = 2 * kChunkNodes;
  for (const std::uint32_t first : grid.active) {
    grid.slotOfChunk[first / kChunkNodes - 1] = slots - kChunkNodes;
    grid.slotOfChunk[first / kChunkNodes] = slots;
    slots += endsRun(first) ? 2 * kChunkNodes : kChunkNodes;
  }

  std::span<float> memory;
  lend(grid.nodeMemory, Loan(memory, std::size_t{slots} * (hasBodies ? 10 : 8)));
  const auto floatsAt = [&](std::size_t column) {
    return NodeValues<float>{column * slots < memory.size() ? &memory[column * slots] : nullptr,
                             grid.slotOfChunk.data()};
  };
  const auto pairsAt = [&](std::size_t column) {
    return NodeValues<glm::vec2>{reinterpret_cast<glm::vec2*>(floatsAt(column).values),
                                 grid.slotOfChunk.data()};
  };
  grid.volume = floatsAt(0);
  grid.mobility = floatsAt(1);
  grid.kinetic = floatsAt(2);
  grid.depth = floatsAt(3);
  // Those that are never needed at the same time share their columns.
  grid.pressure = {floatsAt(4), floatsAt(5)};
  grid.excess = floatsAt(5);
  grid.bend = pairsAt(4);
  for (const GridPressure pressure : {kHydrostatic, kCorrective}) {
    float* const even = floatsAt(6 + pressure).values;
    grid.sweptPressure[pressure] = {even, even + slots / 2};
  }
  grid.felt = pairsAt(6);
  grid.compliance = floatsAt(8);
  grid.evenLoad = floatsAt(9);

  grid.clearChunk(0);
  grid.clearChunk(kChunkNodes);
  for (const std::uint32_t first : grid.active) {
    if (endsRun(first)) grid.clearChunk(grid.depth.slotOf(first) + kChunkNodes);
  }
}

// Returns the largest pressure.
float loadWarmStart(const GridWarmStart& last, GridFields& grid) {
  float largest = 0;
  for (std::size_t k = 0; k < last.chunks.size(); ++k) {
    if (grid.isActive[last.chunks[k] / kChunkNodes] == 0) continue;
    std::ranges::copy(last.pressure[k], &grid.pressure[kHydrostatic][last.chunks[k]]);
#pragma omp simd reduction(max : largest)
    for (std::size_t node = 0; node < kChunkNodes; ++node)
      largest = std::max(largest, last.pressure[k][node]);
  }
  return largest;
}

void saveWarmStart(const GridFields& grid, GridWarmStart& next) {
  next.chunks.reserve(grid.isActive.size());
  next.pressure.reserve(grid.equations.capacity());
  next.chunks = grid.wet;
  next.pressure.resize(grid.wet.size());
  for (std::size_t k = 0; k < grid.wet.size(); ++k)
    std::copy_n(&grid.pressure[kHydrostatic][grid.wet[k]], kChunkNodes, next.pressure[k].begin());
}

// In cells: by the water's weight where it has one, and else by its amount.
float depthOf(const State& state, const Lattice& lattice, float largestPressure, float gravity) {
  const auto size = static_cast<float>(std::pow(static_cast<double>(state.particles.count()),
                                                1.0 / state.dimensions)) *
                    state.spacing;
  const float depth = gravity > 0 && largestPressure > 0
                          ? std::min(largestPressure / gravity,
                                     glm::length(lattice.pitch * glm::vec3(lattice.cells)))
                          : size;
  return 1 + std::max(depth, size / 4) / lattice.pitch.y;
}

}  // namespace

void fitPressureGrid(State& state) {
  const Lattice whole(state.tank, state.dimensions, state.spacing);
  const auto particles = static_cast<double>(state.particles.count());
  Lattice lattice = state.grid.lattice;
  // One that covers the tank can only be too large, and that is no hurry.
  const bool isDue = !lattice.covers(whole) || state.time.steps % 16 == 0;
  if (whole.nodeCount() <= std::max(2e4, particles / 4)) {
    lattice = whole.numbered();
  } else if (particles > 0 && isDue) {
    // With room for the farthest that a step can go, and then with room to spread.
    constexpr int kCellsOfAStep = 6;
    const Box water = boundsOf(state.cloud().points);
    const Lattice needed = whole.around(water, kCellsOfAStep, 0);
    const Lattice roomy = whole.around(water, kCellsOfAStep + 3, 0.1F);
    if (!lattice.covers(needed) || lattice.nodeCount() > 4 * roomy.nodeCount())
      lattice = roomy.nodeCount() <= std::max(2e6, 2 * particles) ? roomy.numbered() : Lattice();
  }
  if (lattice == state.grid.lattice) return;
  state.grid = {.lattice = lattice, .chunks = {}, .pressure = {}};
  if (!hasPressureGrid(state)) std::ranges::fill(state.particles.lift, Point{});
}

void applyPressureGrid(State& state, Scratch& scratch, const TimeStep& step,
                       std::span<const float> excess, const std::optional<Correction>& correction) {
  for (Solid& solid : state.solids) {
    solid.buoyancy = solid.buoyantTorque = glm::vec3(0);
    solid.creep = {};
  }
  scratch.grid.patches.clear();
  // Spray alone, which may be all over a huge tank, has no pressure.
  if (!hasPressureGrid(state) || (!correction && step.gravity == glm::vec3(0)) ||
      scratch.totals.max() < 0.9F) {
    if (!state.grid.chunks.empty()) std::ranges::fill(state.particles.lift, Point{});
    state.grid.chunks.clear();
    for (Solid& solid : state.solids) solid.particleKick = glm::vec3(0);
    return;
  }
  GridFields& grid = scratch.grid;
  prepareFields(grid, state.grid.lattice);
  grid.openings.update(grid.lattice, state.solids);
  spreadParticles(state, scratch, excess);
  listActiveChunks(grid);
  layOutNodes(grid, std::ranges::any_of(state.solids, &Solid::canBePushed));
  const Blend blend = blendOf(state);
  findWater(grid, step);
  listPatches(state, grid);
  addCompliance(state, grid);

  const float gravity = glm::length(step.gravity);
  const float depth =
      depthOf(state, grid.lattice, loadWarmStart(state.grid, grid) / blend.lightest, gravity);
  const Correction wanted = correction.value_or(Correction{});
  writeEquations(grid, step.gravity, wanted.gain, wanted.slack, step.dt);
  if (correction) confineSealedWater(grid, step.dt);
  const std::array solves{Solve{kHydrostatic, 0.002F / blend.contrast(),
                                0.05F * gravity * state.spacing * blend.lightest},
                          Solve{kCorrective, wanted.relativeError,
                                0.001F * state.spacing * state.spacing * blend.lightest}};
  relaxPressures(grid, std::span(solves).first(correction ? 2 : 1), depth);
  collectPressures(grid);
  saveWarmStart(grid, state.grid);

  grid.cellHead = glm::length(step.gravity * grid.lattice.pitch) * blend.lightest;
  grid.leeway = 0.3F * grid.cellHead * step.dt * step.dt;
  findFeltPressures(grid);
  gatherPushes(state, scratch, correction);
  pressOnSolids(state, grid, step, wanted.movesSolids);
}

float hydrostaticPressureAt(const State& state, const glm::vec3& point) {
  const Lattice& lattice = state.grid.lattice;
  const glm::ivec3 cell = lattice.cellOf(point);
  float pressure = 0;
  for (int corner = 0; corner < lattice.cornerCount(); ++corner) {
    const std::uint32_t node = lattice.nodeAt(cell) + lattice.offsetOf(corner);
    const auto chunk = std::ranges::lower_bound(state.grid.chunks, node - node % kChunkNodes);
    if (chunk == state.grid.chunks.end() || *chunk > node) continue;
    pressure += cornerWeight(corner, lattice.placeIn(cell, point), state.dimensions) *
                state.grid.pressure[chunk - state.grid.chunks.begin()][node % kChunkNodes];
  }
  return pressure;
}

}  // namespace sphlab
