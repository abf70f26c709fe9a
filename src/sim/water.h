#pragma once

#include <optional>
#include <variant>

#include "fluid/dfsph.h"
#include "fluid/hand.h"
#include "fluid/pbf.h"
#include "fluid/surface_tension.h"
#include "sim/filling.h"
#include "sim/scene.h"

namespace sphlab {

// The whole state of a running scene, apart from the search, and the order of a step. A step is
// `addAndRemove`, `move`, a search of the fluid, then `solve`.
class Water {
 public:
  Water(const Scene& scene, const Filling& filling);

  // Between frames.
  void takeSettings(const Scene& scene);
  void use(UseTool use);
  void release();

  // Must come before anything else reorders the particles after `solve`.
  void addAndRemove() { flow_.apply(fluid); }
  void move(const Scene& scene);
  // Needs the fluid's neighbors set from `search`. Returns the solver's iterations.
  int solve(NeighborSearch& search);

  // Of the frame, as far as the particles have moved. 1 once its last step has.
  double shareOfFrame() const { return shareOfFrame_; }
  bool isInHand() const { return hand_.has_value(); }
  const Conditions& conditions() const { return conditions_; }
  std::size_t memoryBytes() const;

  Fluid fluid;

 private:
  void planStep();

  std::variant<Pbf, Dfsph> solver_;  // In the order of the setting's choices.
  Conditions conditions_;
  std::vector<Emitter> emitters_;
  std::vector<Drain> drains_;
  Flow flow_;
  SurfaceTension tension_;
  std::optional<Hand> hand_;

  StepParameters step_;
  bool isPlanned_ = false;  // step_ is yet to be moved by.
  double shareAfterStep_ = 1;
  double shareOfFrame_ = 1;
};

}  // namespace sphlab
