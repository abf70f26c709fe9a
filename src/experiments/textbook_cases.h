// The water against formulas from any textbook. Each case takes its scene of assets/experiments, at
// any resolution and with either solver, and runs on the caller's team.
#pragma once

#include "experiments/experiment.h"

namespace sphlab {

// The drop of water and of a ball in 1.8 s, over g t² / 2, minus 1.
struct FreeFall {
  double water;
  double ball;
};
FreeFall dropFreely(const Scene& scene, const Job& job);

// Between two connected vessels, after 30 s, in spacings.
double levelDifference(const Scene& scene, const Job& job);

// How far three bodies end above where Archimedes puts them, in their heights.
struct Floating {
  double halfDensity;
  double lighter;  // By a tenth, from the floor.
  double heavier;  // By a tenth.
};
Floating floatBodies(const Scene& scene, const Job& job);

// The mean speed of a film on a slope, over Nusselt's g sin(tilt) h² / (3 viscosity), minus 1.
double filmSpeedError(const Scene& scene, const Job& job);

// The flow under a gate, over Torricelli's gap x sqrt(2 g head).
double dischargeCoefficient(const Scene& scene, const Job& job);

}  // namespace sphlab
