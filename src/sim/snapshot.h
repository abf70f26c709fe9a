#pragma once

#include <cstdint>
#include <optional>

#include "core/array.h"
#include "search/hash_statistics.h"
#include "sim/simulation.h"

namespace sphlab {

enum class ColorBy { kSpeed, kDensity, kNeighbors, kSlot };

// A copy of all that the window shows, so that it never has to wait for the simulation.
struct Snapshot {
  std::uint64_t run = 0;  // Counts restarts.
  std::uint64_t frame = 0;
  double seconds = 0;  // Simulated.

  int dimensions = 2;
  Box tank;
  float spacing = 0;        // m
  double typicalSpeed = 0;  // m/s

  // Each particle's position, then its value: m/s, kg/m³, a count, or the hue of its slot.
  Array<Point> particles;
  ColorBy colorBy = ColorBy::kSpeed;

  std::optional<SearchStatistics> statistics;
};

// A number from 0 to 1 that is far apart for slots that are close together.
constexpr float hueOfSlot(std::uint32_t slot) {
  constexpr std::uint32_t kGoldenRatio = 2654435769;  // Its fraction, times 2^32.
  return static_cast<float>((slot * kGoldenRatio) >> 8U) / (1U << 24U);
}

// Fills all but `run` and `statistics`. Coloring by density or neighbors needs the simulation's
// measurements and search up to date.
void capture(const Simulation& simulation, ColorBy colorBy, Snapshot& snapshot);

}  // namespace sphlab
