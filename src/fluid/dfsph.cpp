#include "fluid/dfsph.h"

#include <algorithm>
#include <cmath>

#include "fluid/motion.h"
#include "fluid/viscosity.h"

namespace sphlab {

double Dfsph::longestStep(const Fluid& fluid, const Conditions& conditions) const {
  const float speed = std::max({topSpeed_, fluid.solids.topSpeed(), conditions.waveSpeed});
  return 0.4 * fluid.spacing / speed;
}

void Dfsph::move(Fluid& fluid, StepParameters step) {
  step.gravity = glm::vec3(0);  // It is in the velocities already.
  fluid.solids.advance(fluid.tank, step);
  topSpeed_ = fallAndMove(fluid, step);
}

int Dfsph::solve(Fluid& fluid, const StepParameters& step) {
  system_.resize(fluid);
  dfsph::computeFactors(fluid, {system_, step});
  fluid.velocity.swap(fluid.spare);
  dfsph::startFromPrevious(fluid, system_);

  const int iterations = correctDivergence(fluid, step, fluid.meanOf(fluid.totals.sum()));
  fluid.solids.accelerate(fluid.tank, step);
  applyViscosity(fluid, step);
  return iterations + correctDensity(fluid, step);
}

// computeFactors has made the first iteration, which is usually enough.
int Dfsph::correctDivergence(Fluid& fluid, const StepParameters& step, double error) {
  const int more =
      error > step.divergenceError ? iterate(fluid, step, 1, step.divergenceError).iterations : 0;
  push(fluid, step, dfsph::Push::kDivergence);
  return 1 + more;
}

int Dfsph::correctDensity(Fluid& fluid, const StepParameters& step) {
  // The iteration overshoots some modes by up to a quarter, which would ring with a full relief.
  constexpr float kFullRelief = 0.8F;
  // Undone at once, the compression that another solver left would throw the water up.
  relief_ = std::min(1.08F * relief_, kFullRelief);
  const double tolerance = kFullRelief * step.densityError;
  // Carried-over pressure lags behind the water. From about a half, that feeds a bounce of the
  // depth.
  constexpr float kWarmStart = 0.4F;
  dfsph::predictCompression(fluid, {system_, step.dt, relief_, kWarmStart});
  dfsph::startFromPrevious(fluid, system_);
  const auto [iterations, error] =
      iterate(fluid, step, static_cast<int>(std::lround(leastIterations_)), tolerance);
  push(fluid, step, dfsph::Push::kDensity);

  // The iterations set the stiffness. If they went up and down quickly, still water would bounce.
  leastIterations_ += 0.2F * std::max(static_cast<float>(iterations) - leastIterations_, 0.0F);
  if (error < 0.7 * tolerance) leastIterations_ = std::max(2.0F, 0.96F * leastIterations_);
  return iterations;
}

// Jacobi iteration sped up by Chebyshev polynomials of the fourth kind (Lottes 2022). It needs
// about the square root of the plain one's iterations, and can stop after any number of them.
Dfsph::Convergence Dfsph::iterate(Fluid& fluid, const StepParameters& step, int least,
                                  double tolerance) {
  constexpr int kMostIterations = 100;
  constexpr float kLargestEigenvalue = 3.2F;  // Lattices have 2 to 2.5, and disorder adds to that.
  for (int iteration = 1;; ++iteration) {
    push(fluid, step, dfsph::Push::kTrial);
    const auto k = static_cast<float>(iteration);
    dfsph::relax(fluid, {system_, step.dt, (8 * k - 4) / (2 * k + 1) / kLargestEigenvalue,
                         (2 * k - 3) / (2 * k + 1)});
    const double error = fluid.meanOf(fluid.totals.sum());
    if ((iteration >= least && error <= tolerance) || iteration == kMostIterations)
      return {iteration, error};
  }
}

void Dfsph::push(Fluid& fluid, const StepParameters& step, dfsph::Push kind) {
  dfsph::pushApart(fluid, {system_, step, kind});
  fluid.solids.applyRecoil(
      step.dt, kind == dfsph::Push::kTrial ? Solids::Recoil::kTrial : Solids::Recoil::kKick);
}

}  // namespace sphlab
