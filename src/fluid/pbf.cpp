#include "fluid/pbf.h"

#include "fluid/containment.h"
#include "fluid/motion.h"
#include "fluid/pbf_passes.h"
#include "fluid/viscosity.h"

namespace sphlab {

namespace {

// Compression grows with (wave speed x dt / spacing)², so that ratio is held fixed.
double stiffStep(const Fluid& fluid, const Conditions& conditions) {
  return 0.23 * fluid.spacing / conditions.waveSpeed;
}

}  // namespace

double Pbf::longestStep(const Fluid& fluid, const Conditions& conditions) {
  return conditions.pbfStep > 0 ? conditions.pbfStep : stiffStep(fluid, conditions);
}

void Pbf::move(Fluid& fluid, const StepParameters& step) {
  fluid.solids.accelerate(fluid.tank, step);
  fluid.solids.advance(fluid.tank, step);
  fallAndMove(fluid, step);
}

int Pbf::solve(Fluid& fluid, const StepParameters& step) {
  // Two Jacobi iterations. Their stiffness is the sum of the relaxations, and an unequal pair stays
  // stable at a sum where an equal one fizzes, as in Chebyshev iteration.
  constexpr std::array kRelaxations{0.55F, 1.3F};
  // Longer steps need more compression for the same pressure. Denied it, the water would collapse.
  const auto stretch = static_cast<float>(std::max(1.0, step.dt / stiffStep(fluid, step)));
  for (const float relaxation : kRelaxations) {
    pbf::computeMultipliers(fluid, {step.dt, relaxation, kMaxExcess * stretch * stretch});
    pbf::relieveCompression(fluid, step);
    fluid.solids.applyRecoil(step.dt, Solids::Recoil::kKickAndMove);
  }
  keepOutOfSolids(fluid, step);
  applyViscosity(fluid, step);
  return kRelaxations.size();
}

}  // namespace sphlab
