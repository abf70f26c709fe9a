#include "sph/liquids/mixture.h"

#include "sph/liquids/blend.h"
#include "sph/liquids/drift.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sph/liquids/mixture.cpp"
#include <hwy/foreach_target.h>

#include "sph/simd/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

template <std::size_t D>
void meetNeighbors(State& state, Scratch& scratch, const TimeStep& step, Range packs) {
  Mixture& mixture = scratch.mixture;
  const Floats inverseRadiusSquared = splat(1 / (state.radius() * state.radius()));
  // Unlike liquids repel a little, or they would be stirred into single particles. It is tied to
  // gravity and the spacing, so that the smallest drops are a few particles wide at any scale.
  const float repulsion =
      (D == 2 ? 0.18F : 0.03F) * glm::length(step.gravity) * step.dt / state.spacing;
  forEachLanes<D>(state, scratch, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> position = lanes.load(state.particles.position).vector;
    const Floats own = lanes.load(mixture.inverseMass);
    Floats total = splat(1e-3F);
    Floats squares = total * own * own;
    Vectors<D> away = Vectors<D>::zero();
    lanes.forEachNeighbor(state.particles.position, [&](const Points<D>& other,
                                                        std::size_t entry) HWY_ATTR {
      const Vectors<D> offset = position - other.vector;
      const Floats near =
          hn::Max(hn::NegMulAdd(offset.squaredLength(), inverseRadiusSquared, splat(1)), splat(0));
      const Floats weight = near * near * near * near;
      const Floats inverse = lanes.neighborColumns(mixture.traits, entry)[Mixture::kInverseMass];
      total += weight;
      squares = hn::MulAdd(weight, inverse * inverse, squares);
      // By the lighter one's weight. In full where the densities differ by a tenth, and less
      // where they differ by so much that the liquids part by themselves.
      const Floats mass = splat(1) / hn::Max(own, inverse);
      const Floats ratio = mass * hn::Min(own, inverse);
      const Floats unlike = hn::Min(splat(10) * (splat(1) - ratio), ratio * ratio);
      away = away.plus(offset, unlike * mass * near);
    });
    // A light particle among heavy ones is pushed by all of them at once. The mean of the squares
    // errs toward the light ones, and so toward a smaller push.
    lanes.store(mixture.neighborsInverseMass, hn::Sqrt(squares / total));
    lanes.store(state.particles.velocity,
                lanes.load(state.particles.velocity).vector.plus(away, own * splat(repulsion)));
  });
}

SPHLAB_DEFINE_PASS(meetNeighbors, const TimeStep&)

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {
namespace {

SPHLAB_EXPORT_PASS(meetNeighbors, const TimeStep&)

}  // namespace

void mixLiquids(State& state, Scratch& scratch, const TimeStep& step) {
  const Blend blend = blendOf(state);
  Mixture& mixture = scratch.mixture;
  mixture.isMixed = blend.isMixed;
  mixture.soleInverseMass = 1 / blend.lightest;
  if (!blend.isMixed) return;

  if (state.time.isBetweenFrames()) driftLoneDrops(state, scratch, kFrameSeconds);
  const Particles& particles = state.particles;
  std::array<Point, Particles::kMostLiquids> traits{};
  for (std::size_t row = 0; row < particles.liquids().size(); ++row) {
    const Liquid& liquid = particles.liquids()[row].liquid;
    traits[row] = {1 / liquid.relativeDensity(),
                   liquid.relativeDensity() * viscosityOf(liquid, state)};
  }
  mixture.traits.back() = {};  // The filler's.
  parallelForEach(particles.filler(), [&](std::size_t i) {
    mixture.traits[i] = traits[particles.liquid[i]];
    mixture.inverseMass[i] = mixture.traits[i][Mixture::kInverseMass];
  });
  meetNeighbors(state, scratch, step);
}

}  // namespace sphlab
#endif
