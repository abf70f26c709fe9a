#include "fluid/pbf_passes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/pbf_passes.cpp"
#include <hwy/foreach_target.h>

#include "fluid/density-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

template <std::size_t D>
void computeMultipliers(Fluid& fluid, pbf::Iteration iteration, Range packs) {
  forEachLanes<D>(fluid, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> position = lanes.load(fluid.position).vector;
    DensitySums<D> sums(fluid, Boundary<D>(fluid, lanes, position));
    lanes.forEachRowInHalves(
        [&](std::size_t entry) HWY_ATTR {
          return sums.pairAt(position - lanes.neighbors(fluid.position, entry).vector);
        },
        [&](const auto& pair, std::size_t entry) HWY_ATTR { sums.add(pair, entry); });

    // Only compression counts: pulling the thin surface together would make it clump.
    const Floats compression = hn::Max(sums.excess(iteration.maxExcess), splat(0));
    // Beyond kMaxExcess so many neighbors push together that the iteration would run away.
    const Floats crowd =
        hn::Max(splat(1), hn::MulAdd(compression - splat(kMaxExcess), splat(1.5F), splat(1)));
    lanes.store(fluid.spare, position,
                splat(iteration.relaxation) * compression / (crowd * sums.stiffness()));
    sums.forEachCrowded(lanes, [&](std::size_t i) {
      const glm::vec3 nudge = crowdingNudge(fluid, i, iteration.dt);
      for (int axis = 0; axis < 3; ++axis) fluid.spare[i][axis] += nudge[axis];
    });
  });
}

template <std::size_t D>
void relieveCompression(Fluid& fluid, const StepParameters& step, Range packs) {
  const Walls<D> walls(fluid);
  forEachLanes<D>(fluid, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Points<D> own = lanes.load(fluid.spare);
    const Boundary<D> boundary(fluid, lanes, own.vector);
    boundary.recoilFromPressure(own.value);
    Vectors<D> push = boundary.gradient * hn::Neg(own.value);
    lanes.forEachNeighbor(fluid.spare, [&](const Points<D>& other, std::size_t entry) HWY_ATTR {
      push =
          push.plus(own.vector - other.vector, (own.value + other.value) * lanes.gradient(entry));
    });

    // The velocity takes the move itself. As a difference of positions it would drown in their
    // rounding when steps are very short.
    const Vectors<D> position = lanes.load(fluid.position).vector;
    const Vectors<D> move = walls.limit(position, push.plus(own.vector - position, splat(1)));
    lanes.store(fluid.position, position.plus(move, splat(1)));
    lanes.store(fluid.velocity, lanes.load(fluid.velocity).vector.plus(move, splat(1 / step.dt)));
  });
}

SPHLAB_DEFINE_PASS(computeMultipliers, pbf::Iteration)
SPHLAB_DEFINE_PASS(relieveCompression, const StepParameters&)

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab::pbf {

SPHLAB_EXPORT_PASS(computeMultipliers, pbf::Iteration)
SPHLAB_EXPORT_PASS(relieveCompression, const StepParameters&)

}  // namespace sphlab::pbf
#endif
