#include "sph/forces/viscosity.h"

#include <algorithm>
#include <cmath>

#include "core/vector.h"
#include "sph/boundary/containment.h"
#include "sph/liquids/blend.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sph/forces/viscosity.cpp"
#include <hwy/foreach_target.h>

#include "sph/boundary/boundary-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// Writes the velocities after `step.dt`: in 3D to nextVelocity; in 2D in place, after saveMotion.
template <std::size_t D>
void diffuseVelocity(State& state, Scratch& scratch, const TimeStep& step, Range packs) {
  const Mixture& mixture = scratch.mixture;
  const float soleViscosity = blendOf(state).thickest;
  const float seconds = step.dt / (state.spacing * state.spacing);  // For each spacing².
  // 2 D over the kernel's second moment. Monaghan's term also divides each pair by its squared
  // distance, with which a square lattice is a quarter too thin along its axes.
  constexpr float kRate = D == 2 ? 6.32F : 6.67F;
  // The shear between a layer and a wall half a spacing away, for each unit of wall density.
  constexpr float kWallRate = 2 / Walls<D>::kLayerShare;
  const Floats weightScale = splat(state.spacing * state.spacing / D);

  forEachLanes<D>(state, scratch, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> position = lanes.load(state.particles.position).vector;
    const Vectors<D> velocity = lanes.load(state.particles.velocity).vector;
    Vectors<D> pull = Vectors<D>::zero();
    Floats weight = splat(0);
    const auto addNeighbor = [&](std::size_t entry, Floats share) HWY_ATTR {
      const auto columns = lanes.neighborColumns(
          D == 2 ? scratch.positionAndVelocity() : state.particles.position, entry);
      const Vectors<D> offset = pointsOf<D>(columns).vector - position;
      Floats parting;
      if constexpr (D == 2) {
        parting = offset.dot(Vectors<2>{columns[2], columns[3]} - velocity);
      } else {
        parting = offset.dot(lanes.neighbors(state.particles.velocity, entry).vector - velocity);
      }
      pull = pull.plus(offset, parting * share);
      weight += share;
    };
    const Floats inverseMass = lanes.inverseMass(mixture);
    Floats viscosity = splat(soleViscosity);
    if (mixture.isMixed) {
      // Two liquids shear one after the other, so a pair takes the harmonic mean of the two.
      const Floats own = lanes.load(mixture.traits).vector[Mixture::kDynamicViscosity];
      viscosity = own * inverseMass;
      lanes.forEachRow([&](std::size_t entry) HWY_ATTR {
        const Floats other =
            lanes.neighborColumns(mixture.traits, entry)[Mixture::kDynamicViscosity];
        addNeighbor(entry, lanes.gradient(entry) * (other + other) / (own + other + splat(1e-20F)));
      });
    } else {
      lanes.forEachRow([&](std::size_t entry)
                           HWY_ATTR { addNeighbor(entry, lanes.gradient(entry)); });
    }
    const Floats rate = viscosity * splat(kRate * seconds);

    // In a dense clump, go no further than the neighbors' mean velocity.
    const Vectors<D> free =
        velocity.plus(pull, rate / hn::Max(rate * weight * weightScale, splat(1)));
    const Boundary<D> boundary(state, scratch, lanes, position);
    const Floats grip = viscosity * splat(kWallRate * seconds) * boundary.density;
    const Floats mass = splat(1) / inverseMass;
    const Vectors<D> drag =
        (boundary.velocity - free) *
        (grip / hn::MulAdd(grip, hn::MulAdd(boundary.massRatio, mass, splat(1)), splat(1)));
    boundary.reactToFriction(drag * (mass * splat(step.dt)));
    // A crushed clump that has just burst still has its old weights, which can overshoot.
    lanes.store(D == 2 ? state.particles.velocity : scratch.nextVelocity(),
                free.plus(drag, splat(1)).noLongerThan(step.maxSpeed));
  });
}

SPHLAB_DEFINE_PASS(diffuseVelocity, const TimeStep&)

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {
namespace {

SPHLAB_EXPORT_PASS(diffuseVelocity, const TimeStep&)

void accelerate(State& state, const glm::vec3& gravity, float seconds) {
  for (Solid& solid : state.solids) {
    if (solid.isBody() && !solid.pivot && !solid.target)
      solid.velocity += solid.freedom * seconds * (gravity + solid.inverseMass * solid.buoyancy);
  }
  Particles& particles = state.particles;
  parallelForEach(particles.count(),
                  [velocity = particles.velocity.data(), lift = particles.lift.data(),
                   fall = toPoint(gravity), seconds](std::size_t i) {
                    Point sum = velocity[i];
                    for (std::size_t k = 0; k < sum.size(); ++k)
                      sum[k] += (fall[k] + lift[i][k]) * seconds;
                    velocity[i] = sum;
                  });
}

void saveMotion(const Particles& particles, Array<Point>& positionAndVelocity) {
  parallelForEach(particles.count(),
                  [both = positionAndVelocity.data(), position = particles.position.data(),
                   velocity = particles.velocity.data()](std::size_t i) {
                    both[i] = {position[i][0], position[i][1], velocity[i][0], velocity[i][1]};
                  });
}

// The most viscosity x time that one pass can apply, in m². At 0.15, the layers of a lattice
// overshoot each other's velocity by more in each pass.
double diffusionOfAPass(const State& state) {
  return 0.125 * state.spacing * state.spacing;
}

}  // namespace

double longestViscousStep(const State& state) {
  const float viscosity = blendOf(state).thickest;
  return viscosity > 0 ? 120 * diffusionOfAPass(state) / viscosity : HUGE_VAL;
}

double maxViscosity(const State& state) {
  return 32'000 * diffusionOfAPass(state) / kFrameSeconds;
}

bool isThick(const State& state, const TimeStep& step) {
  return blendOf(state).thickest * step.dt > 2.4 * diffusionOfAPass(state);
}

void applyViscosity(State& state, Scratch& scratch, const TimeStep& step) {
  const auto passes =
      static_cast<int>(std::ceil(blendOf(state).thickest * step.dt / diffusionOfAPass(state)));
  if (passes == 0) return;
  TimeStep part = step;
  part.dt /= static_cast<float>(passes);
  // A thick liquid reaches its speed within a step. So the step's gravity is taken back, and given
  // again a part before each pass.
  for (int pass = 0; pass < passes; ++pass) {
    const float fall = pass == 0 ? part.dt - step.dt : part.dt;
    state.particles.fit(state.dimensions == 2 ? scratch.positionAndVelocity()
                                              : scratch.nextVelocity());
    if (isThick(state, step)) accelerate(state, step.gravity, fall);
    if (state.dimensions == 2) saveMotion(state.particles, scratch.positionAndVelocity());
    diffuseVelocity(state, scratch, part);
    if (state.dimensions == 3) state.particles.velocity.swap(scratch.nextVelocity());
    scratch.contacts.applyReactions(part.dt, SolidContacts::Reaction::kKick);
  }
}

void applyViscosityToMove(State& state, Scratch& scratch, const TimeStep& step) {
  Particles& particles = state.particles;
  std::copy_n(particles.velocity.begin(), particles.count(), scratch.inviscidVelocity.begin());
  std::array<Solid::Motion, kMaxSolids> motions;
  std::ranges::transform(state.solids, motions.begin(), &Solid::motion);
  applyViscosity(state, scratch, step);
  for (std::size_t k = 0; k < state.solids.size(); ++k) {
    const Solid::Motion change = state.solids[k].motion() - motions[k];
    state.solids[k].yield(step.dt * change[0], step.dt * change[1], step.dt);
  }
  scratch.contacts.followSolids();
  parallelForEach(particles.count(), [&](std::size_t i) {
    const glm::vec3 change =
        toVector(particles.velocity[i]) - toVector(scratch.inviscidVelocity[i]);
    particles.position[i] =
        toPoint(withinTank(state, toVector(particles.position[i]) + step.dt * change));
  });
}

}  // namespace sphlab
#endif
