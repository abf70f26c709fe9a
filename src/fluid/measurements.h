#pragma once

#include <span>

#include "fluid/fluid.h"

namespace sphlab {

// What the water looks like where it now stands. Measuring never changes it.
class Measurements {
 public:
  // Needs the fluid's neighbors set.
  void update(Fluid& fluid);

  // Mean of max(density / rest density - 1, 0), by the solver's kernel, walls included.
  double meanCompression() const { return meanCompression_; }
  double maxSpeed() const { return maxSpeed_; }  // m/s

  // The textbook sum of mass x poly6 over a particle and its neighbors, without walls. kg/m³.
  float poly6Density(std::size_t particle) const { return poly6Density_[particle]; }

  std::size_t memoryBytes() const { return bytesHeld(poly6Density_, blocks_); }

  struct Block {
    float compression;
    float maxSpeedSquared;
  };
  struct Output {
    float* poly6Density;
    Block* blocks;
  };

 private:
  Array<float> poly6Density_;
  Array<Block> blocks_;  // Summed in order, so that the result is the same for any thread count.
  double meanCompression_ = 0;
  double maxSpeed_ = 0;
};

}  // namespace sphlab
