#pragma once

namespace sphlab::dfsph {

// What one step leaves to the next, besides the particles' pressure.
struct WarmStart {
  float topSpeed = 0;         // m/s
  float correctionShare = 1;  // Of the compression, that a step undoes.
  float leastIterations = 2;
};

}  // namespace sphlab::dfsph
