#include "fluid/viscosity.h"

#include <fmt/format.h>

#include <cmath>

#include "core/error.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/viscosity.cpp"
#include <hwy/foreach_target.h>

#include "fluid/boundary-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// Writes the velocities after `step.dt`: in 3D to `spare`; in 2D in place, after saveMotion.
template <std::size_t D>
void diffuseVelocity(Fluid& fluid, const StepParameters& step, Range packs) {
  const float diffusion = step.viscosity * step.dt;
  const Floats rate = splat(2 * (D + 2) * diffusion);
  // The shear between a layer and a wall half a spacing away, for each unit of wall density.
  const Floats wallRate =
      splat(2 * diffusion / (Walls<D>::kLayerShare * fluid.spacing * fluid.spacing));
  const Floats softening = splat(0.01F * fluid.spacing * fluid.spacing);

  forEachLanes<D>(fluid, packs, [&](const Lanes<D>& lanes) HWY_ATTR {
    const Vectors<D> position = lanes.load(fluid.position).vector;
    const Vectors<D> velocity = lanes.load(fluid.velocity).vector;
    Vectors<D> pull = Vectors<D>::zero();
    Floats weight = splat(0);
    lanes.forEachRow([&](std::size_t entry) HWY_ATTR {
      const auto columns = lanes.neighborColumns(D == 2 ? fluid.spare : fluid.position, entry);
      const Vectors<D> offset = pointsOf<D>(columns).vector - position;
      Floats parting;
      if constexpr (D == 2) {
        parting = offset.dot(Vectors<2>{columns[2], columns[3]} - velocity);
      } else {
        parting = offset.dot(lanes.neighbors(fluid.velocity, entry).vector - velocity);
      }
      pull = pull.plus(offset,
                       parting * (lanes.gradient(entry) / (offset.squaredLength() + softening)));
      weight += lanes.gradient(entry);
    });

    // In a dense clump, go no further than the neighbors' mean velocity.
    const Vectors<D> free =
        velocity.plus(pull, rate / hn::Max(rate * weight * splat(1.0F / D), splat(1)));
    const Boundary<D> boundary(fluid, lanes, position);
    const Floats grip = wallRate * boundary.density;
    const Vectors<D> drag =
        (boundary.velocity - free) * (grip / hn::MulAdd(grip, boundary.give + splat(1), splat(1)));
    boundary.recoilFromFriction(drag * splat(step.dt));
    lanes.store(D == 2 ? fluid.velocity : fluid.spare, free.plus(drag, splat(1)));
  });
}

SPHLAB_DEFINE_PASS(diffuseVelocity, const StepParameters&)

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {
namespace {

SPHLAB_EXPORT_PASS(diffuseVelocity, const StepParameters&)

// In 2D a position and a velocity fit in one Point of `spare`, which halves the loads.
void saveMotion(Fluid& fluid) {
  parallelForEach(fluid.count, [spare = fluid.spare.data(), position = fluid.position.data(),
                                velocity = fluid.velocity.data()](std::size_t i) {
    spare[i] = {position[i][0], position[i][1], velocity[i][0], velocity[i][1]};
  });
}

// Viscosity x time, in m². Much more would overshoot the neighbors' mean velocity.
double diffusionOfAPass(const Fluid& fluid) {
  return 0.08 * fluid.spacing * fluid.spacing;
}

}  // namespace

double longestViscousStep(const Fluid& fluid, const Conditions& conditions) {
  return conditions.viscosity > 0 ? 200 * diffusionOfAPass(fluid) / conditions.viscosity : HUGE_VAL;
}

void requireViscosityInReach(const Fluid& fluid, const Conditions& conditions, double seconds) {
  const double most = 50'000 * diffusionOfAPass(fluid) / seconds;
  if (conditions.viscosity <= most) return;
  throw InputError(
      fmt::format("at a spacing of {:.3g} m, fluid.viscosity can be at most {:.2g} m²/s; lower it, "
                  "or use fewer particles",
                  fluid.spacing, 0.95 * most));
}

void applyViscosity(Fluid& fluid, const StepParameters& step) {
  const auto passes =
      static_cast<float>(std::ceil(step.viscosity * step.dt / diffusionOfAPass(fluid)));
  StepParameters part = step;
  part.dt /= std::max(passes, 1.0F);
  for (int pass = 0; pass < static_cast<int>(passes); ++pass) {
    if (fluid.dimensions == 2) saveMotion(fluid);
    diffuseVelocity(fluid, part);
    if (fluid.dimensions == 3) fluid.velocity.swap(fluid.spare);
    fluid.solids.applyRecoil(part.dt, Solids::Recoil::kKick);
  }
}

}  // namespace sphlab
#endif
