#pragma once

#include <glm/mat3x3.hpp>

#include "core/function_ref.h"
#include "sph/sources/sources.h"

namespace sphlab {

// An emitter's mouth, cut into a square lattice of lanes. Each lane lets out a file of particles,
// at the pitch that gives the jet the rest density, so the flow is exact for any width.
class Nozzle {
 public:
  Nozzle(const Emitter& emitter, float width, float spacing, int dimensions);

  const glm::vec3& direction() const { return axes_[0]; }
  float radius() const { return radius_; }  // m. It covers every lane.
  double pitch() const { return pitch_; }   // m between the particles of a lane.

  double particlesIn(double length) const { return lanes_ * length / pitch_; }  // m of the jet.

  // With where the lane starts, and the share of a pitch by which it lags.
  void forEachLane(FunctionRef<void(const glm::vec3& mouth, double delay)> visit) const;

  struct Offset {
    float ahead;  // m, of the mouth.
    float aside;  // m, from the axis.
  };
  Offset offsetOf(const glm::vec3& place) const;

 private:
  void forEachSite(FunctionRef<void(glm::vec2)> visit) const;

  glm::vec3 center_;
  glm::mat3 axes_;
  int columns_;
  int rows_;
  double lanes_ = 0;
  float laneWidth_ = 0;  // m
  float radius_ = 0;
  double pitch_ = 0;
};

}  // namespace sphlab
