#include "fluid/dfsph_passes.h"

#include "fluid/vector.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/dfsph_passes.cpp"
#include <hwy/foreach_target.h>

#include "fluid/density-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

template <std::size_t D>
HWY_INLINE Vectors<D> descentOf(const dfsph::System& system, const Lanes<D>& lanes) {
  return {perAxis<D>([&](std::size_t axis) HWY_ATTR { return lanes.load(system.descent[axis]); })};
}

template <std::size_t D>
HWY_INLINE Vectors<D> middleOf(const Box& tank) {
  return Vectors<D>::all((toVector(tank.min) + toVector(tank.max)) / 2.0F);
}

template <std::size_t D>
void computeFactors(Fluid& fluid, dfsph::FactorPass pass, Range packs) {
  dfsph::System& system = pass.system;
  const float dt = pass.step.dt;
  Floats error = splat(0);
  forEachLanes<D>(fluid, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> position = lanes.load(fluid.position).vector;
    const Vectors<D> velocity = lanes.load(fluid.velocity).vector;
    const Boundary<D> boundary(fluid, lanes, position);
    DensitySums<D> sums(fluid, boundary);
    Floats rate = splat(0);
    lanes.forEachRowInHalves(
        [&](std::size_t entry) HWY_ATTR {
          return sums.pairAt(position - lanes.neighbors(fluid.position, entry).vector);
        },
        [&](const auto& pair, std::size_t entry) HWY_ATTR {
          rate = hn::MulAdd(pair.offset.dot(lanes.neighbors(fluid.velocity, entry).vector),
                            sums.add(pair, entry), rate);
        });
    // Thin water, such as spray that lands, must be free to come together.
    const Floats room = hn::Min(sums.excess() + splat(0.02F), splat(0));
    const Floats source = hn::MulAdd(rate - velocity.dot(sums.descent), splat(dt), room);
    const Floats gain = hn::Max(hn::MulAdd(boundary.densityRate, splat(dt), source), splat(0));
    // In a clump many more neighbors push together, and the iteration would run away.
    const Floats inverseStiffness =
        splat(1) / (sums.stiffness() * hn::Max(sums.density() * sums.density(), splat(1)));

    for (std::size_t axis = 0; axis < D; ++axis)
      lanes.store(system.descent[axis], sums.descent[axis]);
    lanes.store(system.excess, sums.excess());
    lanes.store(system.inverseStiffness, inverseStiffness);
    lanes.store(system.source, source);
    lanes.store(system.previous, splat(0.5F) * gain * inverseStiffness);
    lanes.store(fluid.spare, velocity.plus(Vectors<D>::all(pass.step.gravity), splat(dt)));
    sums.forEachCrowded(lanes, [&](std::size_t i) {
      fluid.spare[i] = toPoint(toVector(fluid.spare[i]) + crowdingNudge(fluid, i, dt) * (2 / dt));
    });
    error += lanes.ofReal(gain);
  });
  fluid.totals[packs].sum = sumOfLanes(error);
}

template <std::size_t D>
void predictCompression(Fluid& fluid, dfsph::PredictionPass pass, Range packs) {
  dfsph::System& system = pass.system;
  forEachLanes<D>(fluid, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> position = lanes.load(fluid.position).vector;
    Floats rate = hn::Neg(lanes.load(fluid.velocity).vector.dot(descentOf(system, lanes)));
    lanes.forEachNeighbor(fluid.position, [&](const Points<D>& other, std::size_t entry) HWY_ATTR {
      rate =
          hn::MulAdd((position - other.vector).dot(lanes.neighbors(fluid.velocity, entry).vector),
                     lanes.gradient(entry), rate);
    });
    const Floats excess = lanes.load(system.excess);
    lanes.store(system.source,
                hn::MulAdd(rate, splat(pass.dt), hn::Min(excess, excess * splat(pass.relief))));
    lanes.store(system.previous,
                lanes.load(fluid.pressure) * splat(pass.warmStart * pass.dt * pass.dt));
  });
}

template <std::size_t D>
void startFromPrevious(Fluid& fluid, const dfsph::System& system, Range packs) {
  forEachLanes<D>(fluid, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    lanes.store(fluid.position, lanes.load(fluid.position).vector, lanes.load(system.previous));
  });
}

template <std::size_t D>
void pushApart(Fluid& fluid, dfsph::PushPass pass, Range packs) {
  const float dt = pass.step.dt;
  const Vectors<D> middle = middleOf<D>(fluid.tank);
  forEachLanes<D>(fluid, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Points<D> own = lanes.load(fluid.position);
    Vectors<D> move = descentOf(pass.system, lanes) * own.value;
    lanes.forEachNeighbor(fluid.position, [&](const Points<D>& other, std::size_t entry) HWY_ATTR {
      move = move.plus(own.vector - other.vector, other.value * lanes.gradient(entry));
    });
    if (fluid.solids.anyNear(lanes.pack()))
      Boundary<D>(fluid, lanes, own.vector).recoilFromPressure(own.value);

    if (pass.kind == dfsph::Push::kTrial)
      return lanes.store(fluid.spare, move, move.dot(own.vector - middle));
    lanes.store(fluid.velocity, lanes.load(fluid.velocity)
                                    .vector.plus(move, splat(1 / dt))
                                    .noLongerThan(pass.step.maxSpeed));
    if (pass.kind == dfsph::Push::kDensity)
      lanes.store(fluid.pressure, own.value * splat(1 / (dt * dt)));
  });
}

// A neighbor's move m changes the density by g m . (x_i - x_j). With m . x_j stored beside m, one
// load for each neighbor is enough. Moves by pressure are tiny, so little is lost in rounding.
template <std::size_t D>
void relax(Fluid& fluid, dfsph::RelaxationPass pass, Range packs) {
  dfsph::System& system = pass.system;
  const Vectors<D> middle = middleOf<D>(fluid.tank);
  // Only water with nowhere to go asks for more. Deep water needs about 0.2.
  const Floats largest = splat(4 * fluid.spacing * fluid.spacing);
  Floats error = splat(0);
  forEachLanes<D>(fluid, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Points<D> own = lanes.load(fluid.position);
    const Points<D> around = lanes.weightedSum(fluid.spare);
    Floats left = lanes.load(system.source) +
                  (around.vector.dot(own.vector - middle) - around.value) -
                  lanes.load(fluid.spare).vector.dot(descentOf(system, lanes));
    if (fluid.solids.anyNear(lanes.pack()))
      left += Boundary<D>(fluid, lanes, own.vector).densityRate * splat(pass.dt);

    const Floats change = splat(pass.relaxation) * left * lanes.load(system.inverseStiffness) +
                          splat(pass.momentum) * (own.value - lanes.load(system.previous));
    lanes.store(system.previous, own.value);
    // Pressure never pulls: that would make the thin surface clump.
    lanes.store(fluid.position, own.vector, hn::Clamp(own.value + change, splat(0), largest));
    error += lanes.ofReal(hn::Max(left, splat(0)));
  });
  fluid.totals[packs].sum = sumOfLanes(error);
}

SPHLAB_DEFINE_PASS(computeFactors, dfsph::FactorPass)
SPHLAB_DEFINE_PASS(predictCompression, dfsph::PredictionPass)
SPHLAB_DEFINE_PASS(startFromPrevious, const dfsph::System&)
SPHLAB_DEFINE_PASS(pushApart, dfsph::PushPass)
SPHLAB_DEFINE_PASS(relax, dfsph::RelaxationPass)

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab::dfsph {

SPHLAB_EXPORT_PASS(computeFactors, FactorPass)
SPHLAB_EXPORT_PASS(predictCompression, PredictionPass)
SPHLAB_EXPORT_PASS(startFromPrevious, const System&)
SPHLAB_EXPORT_PASS(pushApart, PushPass)
SPHLAB_EXPORT_PASS(relax, RelaxationPass)

}  // namespace sphlab::dfsph
#endif
