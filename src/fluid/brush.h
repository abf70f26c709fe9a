#pragma once

#include <glm/vec3.hpp>

#include "fluid/fluid.h"
#include "search/neighbor_search.h"

namespace sphlab {

// A soft ball that chases a target and drags the water inside it along.
class Brush {
 public:
  Brush(const glm::vec3& target, float radius)
      : center_(target), target_(target), radius_(radius) {}

  void aim(const glm::vec3& target, float radius) {
    target_ = target;
    radius_ = radius;
  }

  // Advances by one step. `search` holds the fluid's particles, as of this step.
  void stir(Fluid& fluid, NeighborSearch& search, const StepParameters& step);

 private:
  glm::vec3 center_;  // m
  glm::vec3 target_;  // m
  float radius_;      // m
};

}  // namespace sphlab
