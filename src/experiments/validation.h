// The water against experiments and theory. Each case takes an ordinary scene, at any resolution
// and with either solver, and runs on the caller's team.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <vector>

#include "experiments/experiment.h"

namespace sphlab {

// Calls look(seconds, state) at the start and after every frame.
void watchWater(const Scene& scene, double seconds, const Job& job,
                FunctionRef<void(double, const State&)> look);

glm::dvec3 centerOfMass(const State& state);

using Curve = std::vector<glm::dvec2>;  // In order of x.

// The largest y from an x on, or NaN if any is.
double highestFrom(const Curve& curve, double x);

struct Errors {
  double mean = 0;
  double max = 0;
};

struct Matched {
  Curve simulated;
  Curve expected;
};

// Martin and Moyce 1952, in their units. Errors of the front are shares of its distance, and those
// of the height are shares of the starting height.
struct ColumnCollapse {
  Matched front;
  Matched height;
  Errors frontErrors;
  Errors alignedFrontErrors;  // With the times shifted to agree where the front is at 1.44.
  Errors heightErrors;
};
ColumnCollapse collapseColumn(const Scene& scene, const Job& job);

// Kleefsman et al. 2005. Heights in m against seconds, from the scene's first four probes.
struct Gauge {
  Matched height;
  double arrival;  // s. At the last probe, which starts wet, that of the returning wave.
  double expectedArrival;
  double rmsError;  // m
};
std::array<Gauge, 4> breakDamOnBox(const Scene& scene, double seconds, const Job& job);

// For a scene of one block that covers the floor.
struct StillPool {
  Curve topSpeed;        // Over sqrt(g x depth), against seconds.
  double depthError;     // A share.
  Matched pressure;      // kPa against the depth in m.
  double pressureError;  // The worst of eight probes', as a share of the pressure at the floor.
};
StillPool leavePoolAlone(const Scene& scene, double seconds, const Job& job);

// The same kind of scene, which is tilted a little to start the wave.
struct Slosh {
  Curve shift;    // Of the center of mass, in m, against seconds.
  double period;  // s
  double expectedPeriod;
};
Slosh sloshPool(Scene scene, const Job& job);

// Potential plus kinetic, as a share of that at the start, against seconds.
Curve energyOverTime(const Scene& scene, double seconds, const Job& job);

}  // namespace sphlab
