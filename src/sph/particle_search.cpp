#include "sph/particle_search.h"

#include "core/contract.h"
#include "core/stopwatch.h"
#include "core/vector.h"

namespace sphlab {

void ParticleSearch::sortParticles(State& state, Scratch& scratch) {
  SPHLAB_EXPECT(state.exchange.departures.empty());  // They are indices.
  state.particles.reorder(scratch.order.sort(state.cloud(), state.tank, search_.lendListMemory()),
                          scratch.reorderedColumn());
}

void ParticleSearch::tryChosen(FunctionRef<bool(const std::atomic<bool>&)> work) {
  if (fellBack_) return;
  // Cancelling the default would only start it again.
  const std::atomic<bool>& cancel = settings_ == SearchSettings() ? kNeverCancel : *cancel_;
  try {
    fellBack_ = !work(cancel);
  } catch (const std::exception&) {
    failure_ = std::current_exception();
    fellBack_ = true;
  }
}

void ParticleSearch::fillPacks(const State& state, NeighborPacks& packs) {
  const auto update = [&](const SearchSettings& settings, const std::atomic<bool>& cancel) {
    const bool finished = search_.update(state.cloud(), settings, cancel);
    times.buildMs += search_.buildMs();
    times.queryMs += search_.queryMs();
    return finished;
  };
  tryChosen([&](const std::atomic<bool>& cancel) { return update(settings_, cancel); });
  if (fellBack_) update({}, kNeverCancel);

  const Stopwatch sorting;
  const std::size_t room = packs.entries().capacity();
  packs.assign(search_.lists(), state.particles.filler());
  // The lists shrink with the packs. The next search measures them anew.
  if (packs.entries().capacity() < room) search_.lendListMemory() = Array<std::uint32_t>();
  times.orderMs += sorting.elapsedMs();
}

void ParticleSearch::forEachBatch(const State& state, float radius, BatchVisitor visit) {
  const Stopwatch querying;
  tryChosen(
      [&](const std::atomic<bool>& cancel) { return search_.forEachBatch(radius, visit, cancel); });
  if (fellBack_) {
    search_.build(state.cloud(), {});
    search_.forEachBatch(radius, visit, kNeverCancel);
  }
  times.queryMs += querying.elapsedMs();
}

std::span<const std::uint32_t> ParticleSearch::particlesNear(const glm::vec3& center,
                                                             float radius) {
  return search_.query(toPoint(center), radius);
}

void ParticleSearch::rethrowFailure() const {
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace sphlab
