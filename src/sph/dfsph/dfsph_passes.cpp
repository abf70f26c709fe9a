#include "sph/dfsph/dfsph_passes.h"

#include "core/vector.h"
#include "sph/liquids/blend.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sph/dfsph/dfsph_passes.cpp"
#include <hwy/foreach_target.h>

#include "sph/density-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

template <std::size_t D>
HWY_INLINE Vectors<D> negativeGradientOf(const PressureSystem& system, const Lanes<D>& lanes) {
  return {perAxis<D>([&](std::size_t axis)
                         HWY_ATTR { return lanes.load(system.negativeGradient[axis]); })};
}

template <std::size_t D>
HWY_INLINE Vectors<D> middleOf(const Box& tank) {
  return Vectors<D>::all((toVector(tank.min) + toVector(tank.max)) / 2.0F);
}

template <std::size_t D>
void computeFactors(State& state, Scratch& scratch, const TimeStep& step, Range packs) {
  PressureSystem& system = scratch.system;
  const float dt = step.dt;
  Floats error = splat(0);
  Floats densest = splat(0);
  forEachLanes<D>(state, scratch, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> position = lanes.load(state.particles.position).vector;
    const Vectors<D> velocity = lanes.load(state.particles.velocity).vector;
    const Boundary<D> boundary(state, scratch, lanes, position);
    DensitySums<D> sums(state, scratch, boundary);
    Floats rate = splat(0);
    lanes.forEachPair(
        state, position, [&](const Vectors<D>& offset, Floats q, std::size_t entry) HWY_ATTR {
          rate = hn::MulAdd(offset.dot(lanes.neighbors(state.particles.velocity, entry).vector),
                            sums.add(offset, q, entry), rate);
        });
    // Thin water, such as spray that lands, must be free to come together.
    const Floats room = hn::Min(sums.excess() + splat(0.02F), splat(0));
    const Floats source = hn::MulAdd(rate - velocity.dot(sums.negativeGradient), splat(dt), room);
    const Floats gain = hn::Max(hn::MulAdd(boundary.densityRate, splat(dt), source), splat(0));
    // A clump has many more neighbors, whose corrections would add up to an overshoot.
    const Floats inverseStiffness = splat(1) / (sums.stiffness(lanes, scratch.mixture) *
                                                hn::Max(sums.density() * sums.density(), splat(1)));

    for (std::size_t axis = 0; axis < D; ++axis)
      lanes.store(system.negativeGradient[axis], sums.negativeGradient[axis]);
    lanes.store(scratch.excess, sums.excess());
    lanes.store(system.inverseStiffness, inverseStiffness);
    lanes.store(system.source, source);
    lanes.store(system.previousMultiplier, splat(0.5F) * gain * inverseStiffness);
    lanes.store(
        scratch.nextVelocity(),
        velocity.plus(
            Vectors<D>::all(step.gravity).plus(lanes.load(state.particles.lift).vector, splat(1)),
            splat(dt)));
    sums.forEachCrowded(lanes, [&](std::size_t i) {
      scratch.nextVelocity()[i] = toPoint(toVector(scratch.nextVelocity()[i]) +
                                          crowdingNudge(state, scratch, i, dt) * (2 / dt));
    });
    error += lanes.ofReal(gain);
    densest = hn::Max(densest, lanes.ofReal(sums.density()));
  });
  scratch.totals[packs] = {sumOfLanes(error), hn::GetLane(hn::MaxOfLanes(kF32, densest))};
}

template <std::size_t D>
void predictCompression(State& state, Scratch& scratch, dfsph::PredictionPass pass, Range packs) {
  PressureSystem& system = scratch.system;
  forEachLanes<D>(state, scratch, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> position = lanes.load(state.particles.position).vector;
    Floats rate =
        hn::Neg(lanes.load(state.particles.velocity).vector.dot(negativeGradientOf(system, lanes)));
    lanes.forEachNeighbor(state.particles.position, [&](const Points<D>& other,
                                                        std::size_t entry) HWY_ATTR {
      rate = hn::MulAdd(
          (position - other.vector).dot(lanes.neighbors(state.particles.velocity, entry).vector),
          lanes.gradient(entry), rate);
    });
    const Floats excess = lanes.load(scratch.excess);
    const Floats present = hn::Min(excess, excess * splat(pass.correctionShare));
    lanes.store(system.source, hn::MulAdd(rate, splat(pass.dt), present));
    if (scratch.contacts.anyNear(lanes.pack()))
      rate += Boundary<D>(state, scratch, lanes, position).densityRate;
    lanes.store(system.previousMultiplier, hn::MulAdd(rate, splat(pass.dt), present));
    lanes.store(system.gridMove, Vectors<D>::zero());
  });
}

template <std::size_t D>
void setMultipliers(State& state, Scratch& scratch, dfsph::StartPass pass, Range packs) {
  forEachLanes<D>(state, scratch, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Floats multiplier = lanes.load(pass.values) * splat(pass.scale);
    lanes.store(scratch.system.previousMultiplier, multiplier);
    lanes.store(state.particles.position, lanes.load(state.particles.position).vector, multiplier);
  });
}

template <std::size_t D>
void pushApart(State& state, Scratch& scratch, dfsph::PushPass pass, Range packs) {
  const float dt = pass.step.dt;
  const Vectors<D> middle = middleOf<D>(state.tank);
  forEachLanes<D>(state, scratch, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Points<D> own = lanes.load(state.particles.position);
    Vectors<D> move = negativeGradientOf(scratch.system, lanes) * own.value;
    lanes.forEachNeighbor(
        state.particles.position, [&](const Points<D>& other, std::size_t entry) HWY_ATTR {
          move = move.plus(own.vector - other.vector, other.value * lanes.gradient(entry));
        });
    move = move * lanes.inverseMass(scratch.mixture);
    if (pass.goal == dfsph::Goal::kDensity)
      move = move.plus(lanes.load(scratch.system.gridMove).vector, splat(1));
    if (scratch.contacts.anyNear(lanes.pack()))
      Boundary<D>(state, scratch, lanes, own.vector).reactToPressure(own.value);

    if (pass.isTrial) return lanes.store(scratch.trialMove(), move, move.dot(own.vector - middle));
    lanes.store(state.particles.velocity, lanes.load(state.particles.velocity)
                                              .vector.plus(move, splat(1 / dt))
                                              .noLongerThan(pass.step.maxSpeed));
    if (pass.goal == dfsph::Goal::kDensity)
      lanes.store(state.particles.pressure, own.value * splat(1 / (dt * dt)));
  });
}

// A neighbor's move m changes the density by g m . (x_i - x_j). With m . x_j stored beside m, one
// load for each neighbor is enough. Moves by pressure are tiny, so little is lost in rounding.
template <std::size_t D>
void relax(State& state, Scratch& scratch, dfsph::RelaxationPass pass, Range packs) {
  PressureSystem& system = scratch.system;
  const Vectors<D> middle = middleOf<D>(state.tank);
  // In spacings². Deep water needs about 0.2; only water that is sealed in would exceed the cap.
  const Floats largest = splat(4 * state.spacing * state.spacing * blendOf(state).heaviest);
  Floats error = splat(0);
  forEachLanes<D>(state, scratch, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Points<D> own = lanes.load(state.particles.position);
    const Points<D> around = lanes.weightedSum(scratch.trialMove());
    Floats left = lanes.load(system.source) +
                  (around.vector.dot(own.vector - middle) - around.value) -
                  lanes.load(scratch.trialMove()).vector.dot(negativeGradientOf(system, lanes));
    if (scratch.contacts.anyNear(lanes.pack()))
      left += Boundary<D>(state, scratch, lanes, own.vector).densityRate * splat(pass.dt);

    const Floats change =
        splat(pass.relaxation) * left * lanes.load(system.inverseStiffness) +
        splat(pass.momentum) * (own.value - lanes.load(system.previousMultiplier));
    lanes.store(system.previousMultiplier, own.value);
    // Pressure never pulls: that would make the thin surface clump.
    lanes.store(state.particles.position, own.vector,
                hn::Clamp(own.value + change, splat(0), largest));
    error += lanes.ofReal(hn::Max(left, splat(0)));
  });
  scratch.totals[packs].sum = sumOfLanes(error);
}

SPHLAB_DEFINE_PASS(computeFactors, const TimeStep&)
SPHLAB_DEFINE_PASS(predictCompression, dfsph::PredictionPass)
SPHLAB_DEFINE_PASS(setMultipliers, dfsph::StartPass)
SPHLAB_DEFINE_PASS(pushApart, dfsph::PushPass)
SPHLAB_DEFINE_PASS(relax, dfsph::RelaxationPass)

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab::dfsph {

SPHLAB_EXPORT_PASS(computeFactors, const TimeStep&)
SPHLAB_EXPORT_PASS(predictCompression, PredictionPass)
SPHLAB_EXPORT_PASS(setMultipliers, StartPass)
SPHLAB_EXPORT_PASS(pushApart, PushPass)
SPHLAB_EXPORT_PASS(relax, RelaxationPass)

}  // namespace sphlab::dfsph
#endif
