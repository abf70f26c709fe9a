#pragma once

#include <cstdint>
#include <optional>

#include "core/array.h"
#include "search/hash_statistics.h"
#include "search/inspection.h"
#include "search/occupied_cells.h"
#include "sim/simulation.h"

namespace sphlab {

enum class ColorBy { kSpeed, kDensity, kNeighbors, kSlot, kHeight };

// Still points have neither speed nor density.
constexpr bool suitsStillPoints(ColorBy colorBy) {
  return colorBy != ColorBy::kSpeed && colorBy != ColorBy::kDensity;
}

// What a snapshot is to hold beyond positions.
struct Interest {
  ColorBy colorBy = ColorBy::kSpeed;
  bool cells = false;
  std::optional<std::uint32_t> selected;  // A particle's id.

  bool operator==(const Interest&) const = default;
};

// A copy of all that the window shows, so that it never has to wait for the simulation.
struct Snapshot {
  std::uint64_t run = 0;  // Counts restarts.
  std::uint64_t frame = 0;
  double seconds = 0;  // Simulated.

  int dimensions = 2;
  bool isStill = false;
  int upAxis = 1;
  Box tank;
  float spacing = 0;        // m
  double typicalSpeed = 0;  // m/s

  // Each particle's position, then its value: m/s, kg/m³, a count, the hue of its slot, or m.
  Array<Point> particles;
  Array<Mark> marks;
  ColorBy colorBy = ColorBy::kSpeed;

  std::vector<Solid> solids;
  std::vector<Emitter> emitters;
  std::vector<Drain> drains;
  float tilt = 0;  // rad

  // The rest describes the last search, and is empty before the first.
  std::optional<SearchSettings> search;
  HashLayout layout;
  std::optional<SearchStatistics> statistics;
  std::vector<OccupiedCells::Entry> cells;
  std::optional<Inspection> inspection;  // Of the selected particle.
  Array<Role> roles;                     // In that inspection, for each particle.

  bool exists() const { return spacing > 0; }  // False until the first has been captured.
  float radius() const { return kRadiusInSpacings * spacing; }
  bool hasCells() const { return search && searchMethods()[search->method].hasCells; }
  bool hasTable() const { return search && searchMethods()[search->method].hasTable; }
};

// A number from 0 to 1 that is far apart for slots that are close together.
constexpr float hueOfSlot(std::uint32_t slot) {
  constexpr std::uint32_t kGoldenRatio = 2654435769;  // Its fraction, times 2^32.
  return static_cast<float>((slot * kGoldenRatio) >> 8U) / (1U << 24U);
}

// Fills all but `run` and `statistics`. With an interest, the simulation's search and measurements
// must be up to date; without one, only the particles are captured.
void capture(const Simulation& simulation, const std::optional<Interest>& interest,
             Snapshot& snapshot);

}  // namespace sphlab
