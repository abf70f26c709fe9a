#include "sim/water.h"

#include <cmath>

#include "fluid/containment.h"
#include "fluid/viscosity.h"
#include "sim/frame_record.h"
#include "sim/scene_conditions.h"

namespace sphlab {

Water::Water(const Scene& scene, const Filling& filling)
    : fluid(scene.dimensions, static_cast<float>(filling.spacing), scene.tank, filling.particles),
      emitters_(scene.emitters),
      drains_(scene.drains) {
  for (const SolidPlan& plan : scene.solids)
    fluid.solids.add({plan.shape(scene.dimensions), plan, fluid.spacing});
  if (scene.isStill()) return;
  takeSettings(scene);
  requireViscosityInReach(fluid, conditions_, kFrameSeconds);
}

void Water::takeSettings(const Scene& scene) {
  conditions_ = conditionsOf(scene, fluid);
  if (scene.settings.fluid.solver == solver_.index()) return;
  solver_ = scene.settings.fluid.solver == 0 ? decltype(solver_)(Pbf()) : Dfsph(step_.dt > 0);
  std::ranges::fill(fluid.pressure, 0.0F);
  isPlanned_ = false;
}

void Water::use(UseTool use) {
  if (fluid.dimensions == 2) use.target.z = 0;
  if (hand_ && !hand_->holds(use)) release();
  if (!hand_) hand_.emplace(use, fluid);
  hand_->aim(use, fluid);
}

void Water::release() {
  if (hand_) hand_->letGo(fluid);
  hand_.reset();
}

// Cuts what is left of the frame into equal steps, so that the last ends with it.
void Water::planStep() {
  const double longest = std::min(
      longestViscousStep(fluid, conditions_),
      std::visit([&](auto& solver) { return solver.longestStep(fluid, conditions_); }, solver_));
  const double start = shareOfFrame_ == 1 ? 0 : shareOfFrame_;
  const double steps = std::max(1.0, std::ceil((1 - start) * kFrameSeconds / longest - 1e-6));
  step_ = {conditions_, static_cast<float>((1 - start) * kFrameSeconds / steps), fluid.spacing};
  shareAfterStep_ = steps == 1 ? 1 : start + (1 - start) / steps;
  isPlanned_ = true;
}

void Water::move(const Scene& scene) {
  if (shareOfFrame_ == 1) conditions_ = conditionsOf(scene, fluid);
  if (!isPlanned_) planStep();
  if (hand_) hand_->move(fluid, step_);
  std::visit([&](auto& solver) { solver.move(fluid, step_); }, solver_);
  fluid.solids.findNearby(fluid.cloud().points);
  keepOutOfSolids(fluid, step_);
  shareOfFrame_ = shareAfterStep_;
  isPlanned_ = false;
}

int Water::solve(NeighborSearch& search) {
  for (Emitter& emitter : emitters_) flow_.emit(emitter, fluid, search, step_.dt);
  for (const Drain& drain : drains_) flow_.drain(drain, search);
  if (hand_) hand_->touch(fluid, search, flow_, step_);
  return std::visit(
      [&](auto& solver) {
        if (solver.kPlansAhead) planStep();
        tension_.apply(fluid, search.settings(), step_);
        return solver.solve(fluid, step_);
      },
      solver_);
}

std::size_t Water::memoryBytes() const {
  return fluid.memoryBytes() + tension_.memoryBytes() +
         std::visit([](const auto& solver) { return solver.memoryBytes(); }, solver_);
}

}  // namespace sphlab
