#pragma once

#include <atomic>
#include <exception>

#include "core/loans.h"
#include "search/neighbor_search.h"
#include "sph/liquids/blend.h"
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
  ParticleSearch(NeighborSearch& search, const SearchSettings& settings,
                 const std::atomic<bool>& cancel)
      : search_(search), settings_(settings), cancel_(&cancel) {}

  // Puts nearby particles near each other in memory.
  void sortParticles(State& state, Scratch& scratch);

  // Fills the scratch's neighbors, and lends the memory of the search's lists to the arrays that
  // every step needs, and to the solver's `own`.
  template <class... T>
  void findNeighbors(const State& state, Scratch& scratch, Loan<T>... own) {
    fillPacks(state, scratch.neighbors);
    const std::size_t padded = state.particles.filler();
    const std::size_t mixed = blendOf(state).isMixed ? padded + 1 : 0;
    lend(search_.lendListMemory(), Loan(scratch.pairGradient, scratch.neighbors.entries().size()),
         Loan(scratch.excess, padded), own...,
         Loan(scratch.cohesion, state.conditions.surfaceTension > 0 ? state.particles.count() : 0),
         Loan(scratch.mixture.traits, mixed), Loan(scratch.mixture.inverseMass, mixed),
         Loan(scratch.mixture.neighborsInverseMass, mixed));
  }

  // After findNeighbors, and before the particles move: NeighborSearch::forEachBatch. A batch may
  // come twice.
  void forEachBatch(const State& state, float radius, BatchVisitor visit);

  // After findNeighbors: the particles in a ball, in no particular order, until the next call.
  std::span<const std::uint32_t> particlesNear(const glm::vec3& center, float radius);

  bool fellBack() const { return fellBack_; }
  // Throws what the chosen search failed with, if it did.
  void rethrowFailure() const;

  SearchTimes times;

 private:
  void fillPacks(const State& state, NeighborPacks& packs);
  // `work` returns whether it finished.
  void tryChosen(FunctionRef<bool(const std::atomic<bool>& cancel)> work);

  NeighborSearch& search_;
  SearchSettings settings_;
  const std::atomic<bool>* cancel_;
  bool fellBack_ = false;
  std::exception_ptr failure_;
};

}  // namespace sphlab
