// The loops over all particles that make up a divergence-free step. Both of its solves look for
// multipliers, kept as the fourth value of the positions, that push particles apart just enough.
#pragma once

#include "fluid/fluid.h"

namespace sphlab::dfsph {

// A value for each particle. None of it outlives a step.
struct System {
  std::array<Array<float>, 3> descent;  // As in DensitySums.
  Array<float> excess;
  Array<float> inverseStiffness;
  Array<float> source;    // The compression that the step would bring without any multipliers.
  Array<float> previous;  // The multiplier before the last iteration.

  void resize(const Fluid& fluid) {
    for (int axis = 0; axis < fluid.dimensions; ++axis)
      resizeForOverwrite(descent[axis], fluid.pressure.size());
    for (Array<float>* array : {&excess, &inverseStiffness, &source, &previous})
      resizeForOverwrite(*array, fluid.pressure.size());
  }
  std::size_t memoryBytes() const {
    return bytesHeld(descent[0], descent[1], descent[2], excess, inverseStiffness, source,
                     previous);
  }
};

struct FactorPass {
  System& system;
  const StepParameters& step;
};
// Fills the system and `pairGradient`, and starts the divergence solve. Writes the velocities,
// after gravity and eased out of any crowd, to `spare`. Sums up the divergence error.
void computeFactors(Fluid& fluid, FactorPass pass);

struct PredictionPass {
  System& system;
  float dt;
  float relief;     // The share of the present compression to undo.
  float warmStart;  // The share of the last step's pressure to start from.
};
// Starts the density solve.
void predictCompression(Fluid& fluid, PredictionPass pass);

// Must follow either of those.
void startFromPrevious(Fluid& fluid, const System& system);

// A trial only writes the moves to `spare`. The others end a solve, and change the velocities.
enum class Push { kTrial, kDivergence, kDensity };
struct PushPass {
  System& system;
  const StepParameters& step;
  Push kind;
};
void pushApart(Fluid& fluid, PushPass pass);

struct RelaxationPass {
  System& system;
  float dt;
  float relaxation;
  float momentum;
};
// Improves the multipliers by the compression that is left after a trial, which it also sums up.
void relax(Fluid& fluid, RelaxationPass pass);

}  // namespace sphlab::dfsph
