#pragma once

#include <glm/vec2.hpp>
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

// What one step leaves to the next: the lattice, and the hydrostatic pressure in the wet chunks.
struct GridWarmStart {
  Lattice lattice;
  std::vector<std::uint32_t> chunks;  // Their first nodes, ascending.
  std::vector<std::array<float, Lattice::kChunk>> pressure;
};

// The working arrays of the pressure grid. Those with a value for each node are zero outside the
// active chunks.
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

  Array<float> volume;    // Of the water at a node, in cells.
  Array<float> excess;    // That, times density / rest density - 1.
  Array<float> mobility;  // That volume, times the mean inverse mass of its particles.
  Array<float> kinetic;   // What its speed takes off the hydrostatic pressure, m²/s².
  Array<float> depth;     // Below the free surface, in cells, from -1 to 1. Wet above 0.
  // These two are empty until there is a body.
  Array<float> compliance;  // How far the bodies that touch a node yield to its pressure, 1/m².
  Array<float> evenLoad;    // That, times their even pressure. 1/s².
  std::array<Array<float>, 2> pressure;  // By GridPressure.
  // The same with all even nodes first, which is the order of a red-black sweep.
  std::array<Array<float>, 2> sweptPressure;
  Array<std::array<Equations, 2>> equations;  // For each wet chunk.
  // Both, as the water feels them: see felt_pressure.h. They are negative above the surface.
  Array<glm::vec2> felt;
  Array<glm::vec2> bend;  // Their second differences along y, under water and away from solids.
  float cellHead = 0;     // The pressure under a cell of the lightest liquid, m²/s².
  float leeway = 0;       // The most that the corrective one varies in still water, m².

  std::vector<Patch> patches;

  std::size_t memoryBytes() const {
    std::size_t bytes =
        openings.memoryBytes() + bytesHeld(volume, mobility, excess, kinetic, depth, compliance,
                                           evenLoad, pressure[0], pressure[1], sweptPressure[0],
                                           sweptPressure[1], equations, felt, bend);
    for (const Tally& tally : tallies) bytes += tally.memoryBytes();
    return bytes;
  }
};

}  // namespace sphlab
