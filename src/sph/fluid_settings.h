#pragma once

#include <cstddef>

namespace sphlab {

inline constexpr double kAutoViscosity = -1;

struct FluidSettings {
  std::size_t solver = 0;  // A row of kSolvers.
  // One of these two sets the resolution, and the other is 0.
  std::size_t particles = 6000;
  double spacing = 0;                 // m
  double gravity = 9.81;              // m/s², downwards
  double tilt = 0;                    // Degrees that the tank is turned, counterclockwise.
  double viscosity = kAutoViscosity;  // m²/s
  double surfaceTension = 0;          // N/m
  int pbfSteps = 0;                   // A frame; 0 for auto.
  double densityError = 0.05;         // %
  double divergenceError = 0.1;       // %

  bool operator==(const FluidSettings&) const = default;
};

}  // namespace sphlab
