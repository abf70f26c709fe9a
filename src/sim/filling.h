#pragma once

#include <vector>

#include "sim/scene.h"

namespace sphlab {

struct Filling {
  double spacing = 0;  // m
  std::vector<Point> sites;
  std::vector<Point> velocities;  // Of the sites; empty for still points.
};

// Cuts the scene's blocks into particles: exactly fluid.particles of them, or as many as
// fluid.spacing gives. Where blocks overlap, the earlier one keeps the space. Throws InputError
// when the resolution is too fine or too coarse for the scene.
Filling fillBlocks(const Scene& scene);

}  // namespace sphlab
