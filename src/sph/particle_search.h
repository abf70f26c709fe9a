#pragma once

#include <atomic>
#include <exception>

#include "search/neighbor_search.h"
#include "sph/scratch.h"

namespace sphlab {

// Wall time, by stage.
struct SearchTimes {
  double buildMs = 0;
  double queryMs = 0;
  double orderMs = 0;  // Sorting the particles and their lists.
};

// The search as one step is handed it. Every search gives the same water, so when the chosen one
// is cancelled or fails, the default takes over and the step is still finished.
class ParticleSearch {
 public:
  // `distant` serves radii beyond the solver's, so that `near` keeps its lists.
  ParticleSearch(NeighborSearch& near, NeighborSearch& distant, const SearchSettings& settings,
                 const std::atomic<bool>& cancel)
      : near_(near), distant_(distant), settings_(settings), cancel_(&cancel) {}

  // Fills the scratch's neighbors.
  void findNeighbors(const State& state, Scratch& scratch);
  // Fills its distantNeighbors, for any radius.
  void findDistantNeighbors(const State& state, float radius, Scratch& scratch);

  // After findNeighbors: the particles in a ball, in no particular order, until the next call.
  std::span<const std::uint32_t> particlesNear(const glm::vec3& center, float radius);

  bool fellBack() const { return fellBack_; }
  // Throws what the chosen search failed with, if it did.
  void rethrowFailure() const;

  SearchTimes times;

 private:
  void fill(NeighborPacks& packs, NeighborSearch& search, const State& state, float radius);

  NeighborSearch& near_;
  NeighborSearch& distant_;
  SearchSettings settings_;
  const std::atomic<bool>* cancel_;
  bool fellBack_ = false;
  std::exception_ptr failure_;
};

}  // namespace sphlab
