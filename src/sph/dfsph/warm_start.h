#pragma once

#include <optional>

#include "core/time_step.h"

namespace sphlab::dfsph {

// What one step leaves to the next, besides the particles' pressure.
struct WarmStart {
  std::optional<TimeStep> nextStep;  // The one that the velocities were solved for.
  float correctionShare = 1;         // Of the compression, that a step undoes.
  float leastIterations = 2;
};

}  // namespace sphlab::dfsph
