#pragma once

#include <string>
#include <vector>

#include "core/point.h"
#include "sim/settings.h"

namespace sphlab {

// How a simulation starts. Lengths are in meters, and y is up.
struct Scene {
  std::string name;
  std::string description;
  int dimensions = 2;
  Box tank;
  std::vector<Box> blocks;  // Of water at rest, inside the tank. There is at least one.
  Settings settings;
};

}  // namespace sphlab
