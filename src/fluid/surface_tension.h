// Surface tension from an attraction between pairs, which conserves momentum and energy, after
// Tartakovsky and Panchenko 2016.
#pragma once

#include "fluid/fluid.h"
#include "search/neighbor_search.h"

namespace sphlab {

struct Cohesion {
  const NeighborPacks& neighbors;
  float radius;
  float strength;
};

// The attraction must reach beyond the solver's radius: a shorter one locks the particles into a
// solid. So it has a search of its own.
class SurfaceTension {
 public:
  SurfaceTension() = default;
  SurfaceTension(const SurfaceTension& /*other*/) {}  // Nothing outlives a step.
  SurfaceTension& operator=(const SurfaceTension&) = delete;

  void apply(Fluid& fluid, const SearchSettings& settings, const StepParameters& step);

  std::size_t memoryBytes() const { return search_.memoryBytes() + neighbors_.memoryBytes(); }

 private:
  NeighborSearch search_;
  NeighborPacks neighbors_;
};

}  // namespace sphlab
