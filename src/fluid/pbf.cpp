#include "fluid/pbf.h"

#include <algorithm>
#include <cmath>

#include "fluid/pbf_passes.h"
#include "fluid/viscosity.h"

namespace sphlab::pbf {

Pace paceFor(double frameSeconds, double spacing, double waveSpeed, double gravity,
             double viscosity) {
  // Compression grows with (wave speed x dt / spacing)², so that ratio is held fixed.
  constexpr double kSpacingsPerStep = 0.23;
  const double steps = std::ceil(frameSeconds * waveSpeed / (kSpacingsPerStep * spacing));

  constexpr double kMaxSpacingsPerStep = 0.7;
  const double dt = frameSeconds / steps;
  return {static_cast<int>(steps),
          {.dt = static_cast<float>(dt),
           .gravity = static_cast<float>(gravity),
           .viscosity = static_cast<float>(viscosity),
           .maxSpeed = static_cast<float>(kMaxSpacingsPerStep * spacing / dt)},
          waveSpeed};
}

void predict(Fluid& fluid, const StepParameters& step) {
  fallAndMove(fluid, step);
}

void correct(Fluid& fluid, const StepParameters& step) {
  // Two Jacobi iterations. Their stiffness is the sum of the relaxations, and an unequal pair stays
  // stable at a sum where an equal one fizzes, as in Chebyshev iteration.
  for (const float relaxation : {0.55F, 1.3F}) {
    computeMultipliers(fluid, {step.dt, relaxation});
    relieveCompression(fluid, step);
  }
  applyViscosity(fluid, step);
}

}  // namespace sphlab::pbf
