// Divergence-free SPH: Bender and Koschier 2015.
#pragma once

#include "fluid/dfsph_passes.h"

namespace sphlab {

class Dfsph {
 public:
  // `solve` is given the next step, whose velocities it finds.
  static constexpr bool kPlansAhead = true;

  explicit Dfsph(bool takesOver = false) : relief_(takesOver ? 0.01F : 1) {}

  double longestStep(const Fluid& fluid, const Conditions& conditions) const;

  void move(Fluid& fluid, StepParameters step);

  // Needs the neighbors set. Returns the iterations of both pressure solves.
  int solve(Fluid& fluid, const StepParameters& step);

  std::size_t memoryBytes() const { return system_.memoryBytes(); }

 private:
  struct Convergence {
    int iterations;
    double error;
  };

  int correctDivergence(Fluid& fluid, const StepParameters& step, double error);
  int correctDensity(Fluid& fluid, const StepParameters& step);
  Convergence iterate(Fluid& fluid, const StepParameters& step, int least, double tolerance);
  void push(Fluid& fluid, const StepParameters& step, dfsph::Push kind);

  dfsph::System system_;
  float topSpeed_ = 0;  // m/s, in the last step.
  float relief_;        // The share of the compression that a step undoes.
  float leastIterations_ = 2;
};

}  // namespace sphlab
