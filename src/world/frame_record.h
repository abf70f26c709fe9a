#pragma once

#include <cstdint>

#include "world/settings.h"

namespace sphlab {

// What one frame did and how long it took. Times are wall time, summed over the frame's steps.
struct FrameRecord {
  std::uint64_t frame = 0;  // From 1.
  int steps = 0;
  int iterations = 0;  // Of the pressure solver, over all steps.

  double frameMs = 0;  // The four stages, and measuring the water.
  double buildMs = 0;
  double queryMs = 0;
  double orderMs = 0;
  double solveMs = 0;
  // Of the window's latest picture, made beside the simulation. 0 without a window.
  double uploadMs = 0;
  double drawMs = 0;

  // As the frame ended.
  Settings settings;
  std::size_t particles = 0;
  float radius = 0;
  std::uint32_t tableSize = 0;
  double candidatesPerParticle = 0;
  double meanCompression = 0;
  double maxSpeed = 0;  // m/s
  bool stirred = false;
  bool mixed = false;  // Interrupted, or the search settings or threads changed part-way.
};

}  // namespace sphlab
