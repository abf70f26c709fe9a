#include "sph/pbf/pbf_passes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sph/pbf/pbf_passes.cpp"
#include <hwy/foreach_target.h>

#include "sph/density-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

template <std::size_t D>
void sumDensities(State& state, Scratch& scratch, pbf::Iteration iteration, Range packs) {
  Floats densest = splat(0);
  forEachLanes<D>(state, scratch, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> position = lanes.load(state.particles.position).vector;
    DensitySums<D> sums(state, scratch, Boundary<D>(state, scratch, lanes, position));
    lanes.forEachPair(state, position,
                      [&](const Vectors<D>& offset, Floats q, std::size_t entry)
                          HWY_ATTR { sums.add(offset, q, entry); });

    lanes.store(scratch.excess, sums.density() - splat(1));
    densest = hn::Max(densest, lanes.ofReal(sums.density()));
    // Only compression counts: pulling the thin surface together would make it clump.
    const Floats compression = hn::Max(sums.excess(iteration.maxExcess), splat(0));
    // Beyond kMaxExcess a particle has so many neighbors that their corrections would add up to an
    // overshoot, so each is scaled down.
    const Floats crowd =
        hn::Max(splat(1), hn::MulAdd(compression - splat(kMaxExcess), splat(1.5F), splat(1)));
    lanes.store(scratch.positionAndMultiplier(), position,
                splat(iteration.relaxation) * compression /
                    (crowd * sums.stiffness(lanes, scratch.mixture)));
    sums.forEachCrowded(lanes, [&](std::size_t i) {
      const glm::vec3 nudge = crowdingNudge(state, scratch, i, iteration.dt);
      for (int axis = 0; axis < 3; ++axis) scratch.positionAndMultiplier()[i][axis] += nudge[axis];
    });
  });
  scratch.totals[packs].max = hn::GetLane(hn::MaxOfLanes(kF32, densest));
}

template <std::size_t D>
void moveApart(State& state, Scratch& scratch, const TimeStep& step, Range packs) {
  const Walls<D> walls(state);
  forEachLanes<D>(state, scratch, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Points<D> own = lanes.load(scratch.positionAndMultiplier());
    const Boundary<D> boundary(state, scratch, lanes, own.vector);
    boundary.reactToPressure(own.value);
    // Only for whoever measures it.
    lanes.store(state.particles.pressure, hn::MulAdd(own.value, splat(1 / (step.dt * step.dt)),
                                                     lanes.load(state.particles.pressure)));
    Vectors<D> push = boundary.gradient * hn::Neg(own.value);
    lanes.forEachNeighbor(scratch.positionAndMultiplier(),
                          [&](const Points<D>& other, std::size_t entry) HWY_ATTR {
                            push = push.plus(own.vector - other.vector,
                                             (own.value + other.value) * lanes.gradient(entry));
                          });

    // The move is added to the velocity directly. The paper's difference of two positions would be
    // lost to their rounding when steps are very short.
    const Vectors<D> position = lanes.load(state.particles.position).vector;
    const Vectors<D> move = walls.limit(
        position, (own.vector - position).plus(push, lanes.inverseMass(scratch.mixture)));
    lanes.store(state.particles.position, position.plus(move, splat(1)));
    lanes.store(state.particles.velocity, lanes.load(state.particles.velocity)
                                              .vector.plus(move, splat(1 / step.dt))
                                              .noLongerThan(step.maxSpeed));
  });
}

SPHLAB_DEFINE_PASS(sumDensities, pbf::Iteration)
SPHLAB_DEFINE_PASS(moveApart, const TimeStep&)

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab::pbf {

namespace {

SPHLAB_EXPORT_PASS(sumDensities, pbf::Iteration)
SPHLAB_EXPORT_PASS(moveApart, const TimeStep&)

}  // namespace

void computeMultipliers(State& state, Scratch& scratch, Iteration iteration) {
  state.particles.fit(scratch.positionAndMultiplier());
  sumDensities(state, scratch, iteration);
}

void correctPositions(State& state, Scratch& scratch, const TimeStep& step) {
  moveApart(state, scratch, step);
  scratch.contacts.applyReactions(step.dt, SolidContacts::Reaction::kKickAndMove);
}

}  // namespace sphlab::pbf
#endif
