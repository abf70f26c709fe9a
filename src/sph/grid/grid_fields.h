#pragma once

#include <algorithm>
#include <glm/vec2.hpp>
#include <optional>
#include <vector>

#include "core/array.h"
#include "sph/grid/openings.h"
#include "sph/grid/tally.h"

namespace sphlab {

// The two pressures that the grid solves for, both over the rest density.
enum GridPressure : std::uint8_t {
  kHydrostatic,  // Carries the water's weight. m²/s².
  kCorrective,   // Undoes smooth compression. Times dt², so in m².
};

// The compression that the corrective pressure leaves alone. It would never finish undoing that,
// and would stir the water.
struct Slack {
  float atSurface = 0;
  float atObstacles = 0;
};

// What one step leaves to the next: the lattice, and the hydrostatic pressure in the wet chunks.
struct GridWarmStart {
  Lattice lattice;
  std::vector<std::uint32_t> chunks;  // Their first nodes, ascending.
  std::vector<std::array<float, Lattice::kChunk>> pressure;
};

// A value for each node, of which only those of the active chunks take memory. All others read as
// dry, and must stay so. Any node's value is followed by those of the next kChunk nodes.
template <class T>
struct NodeValues {
  // The node's place among `values`, which has its parity.
  std::size_t slotOf(std::size_t node) const {
    return slotOfChunk[node / Lattice::kChunk] + node % Lattice::kChunk;
  }
  T& operator[](std::size_t node) const { return values[slotOf(node)]; }

  T* values = nullptr;
  const std::uint32_t* slotOfChunk = nullptr;
};

// The working arrays of the pressure grid.
struct GridFields {
  // The equations of the 16 even or the 16 odd nodes of a chunk.
  struct alignas(kCacheLine) Equations {
    using Row = std::array<float, Lattice::kChunk / 2>;

    std::array<Row, 6> conductance;  // To the low and the high neighbor on each axis.
    std::array<Row, 2> source;       // By GridPressure.
    std::array<Row, 2> inverseDiagonal;
    std::array<Row, 2> least;
  };

  // Of a solid that can move, in the tank's coordinates.
  struct Patch : SurfacePatch {
    std::uint8_t solid;
    std::optional<std::uint8_t> partner{};  // The body that covers it, or is across its gap.
    bool isCovered = false;       // By a wall or another solid, with no particles between.
    bool facesGap = false;        // Or a pocket, with room for particles.
    bool isOverEmptyGap = false;  // Covered, although there is room for particles under it.
    Openings::Corners corners{};  // That its water belongs to, unless it is covered.
    std::array<float, 2> pressure{};
    float density = 1;  // Of its liquid, over water's.
    float depth = 0;    // By its felt hydrostatic pressure, m.
  };

  Lattice lattice;
  Openings openings;
  std::vector<Tally> tallies;
  std::vector<std::uint8_t> isActive;  // For each chunk.
  std::vector<std::uint32_t>
      active;                      // The first nodes of the chunks with particles in or near them.
  std::vector<std::uint32_t> wet;  // Those of them with a node under water.

  std::vector<std::uint32_t> slotOfChunk;
  Array<std::uint32_t> nodeMemory;

  NodeValues<float> volume;    // Of the water at a node, in cells.
  NodeValues<float> excess;    // That, times density / rest density - 1. Until the solve.
  NodeValues<float> mobility;  // That volume, times the mean inverse mass of its particles.
  NodeValues<float> kinetic;   // What its speed takes off the hydrostatic pressure, m²/s².
  NodeValues<float> depth;     // Below the free surface, in cells, from -1 to 1. Wet above 0.
  // Only if a solid can move: how far those that touch a node yield to its pressure, 1/m².
  NodeValues<float> compliance;
  NodeValues<float> evenLoad;                 // That, times their even pressure. 1/s².
  std::array<NodeValues<float>, 2> pressure;  // By GridPressure. Until there are bends.
  // The same during the solve, by parity and then by slot / 2: the order of a red-black sweep.
  std::array<std::array<float*, 2>, 2> sweptPressure{};
  Array<std::array<Equations, 2>> equations;  // For each wet chunk.
  // Both, as the water feels them: see felt_pressure.h. They are negative above the surface.
  NodeValues<glm::vec2> felt;
  // Their second differences along y, under water and away from solids.
  NodeValues<glm::vec2> bend;
  float cellHead = 0;  // The pressure under a cell of the lightest liquid, m²/s².
  float leeway = 0;    // The most that the corrective one varies in still water, m².

  std::vector<Patch> patches;

  // Makes the chunk that starts at this slot dry.
  void clearChunk(std::size_t slot) const {
    for (const NodeValues<float>& array :
         {volume, mobility, kinetic, compliance, evenLoad, pressure[0], pressure[1]}) {
      if (array.values != nullptr) std::fill_n(array.values + slot, Lattice::kChunk, 0);
    }
    std::fill_n(depth.values + slot, Lattice::kChunk, -1);
    for (const auto& halves : sweptPressure) {
      for (float* const half : halves) std::fill_n(half + slot / 2, Lattice::kChunk / 2, 0);
    }
  }

  std::size_t memoryBytes() const {
    std::size_t bytes = openings.memoryBytes() + bytesHeld(isActive, active, wet, slotOfChunk,
                                                           nodeMemory, equations, patches);
    for (const Tally& tally : tallies) bytes += tally.memoryBytes();
    return bytes;
  }
};

}  // namespace sphlab
