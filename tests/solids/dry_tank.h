// Solids without water.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <tuple>
#include <vector>

#include "core/constants.h"
#include "solids/solid_motion.h"

namespace sphlab::test {

// A tank of 10 units each way. At any scale the same things happen in the same time, since gravity
// is in those units too. All that goes in and comes out is in units.
struct DryTank {
  // In 2D, z is dropped.
  glm::vec3 toMeters(glm::vec3 units) const {
    if (dimensions == 2) units.z = 0;
    return units * scale;
  }
  void add(const SolidPlan& plan) { solids.emplace_back(plan, dimensions, 0.1F * scale); }
  void addBox(glm::vec3 center, glm::vec3 size, float density, glm::vec3 angle = glm::vec3(0)) {
    if (dimensions == 2) angle.x = angle.y = 0;
    add({{density},
         SolidPlan::Form::kBox,
         toMeters(center - size / 2.0F),
         toMeters(center + size / 2.0F),
         0,
         angle});
  }
  void addCapsule(glm::vec3 from, glm::vec3 to, float radius, float density) {
    add({{density},
         from == to ? SolidPlan::Form::kBall : SolidPlan::Form::kCapsule,
         toMeters(from),
         toMeters(to),
         radius * scale});
  }
  void addBall(glm::vec3 center, float radius, float density) {
    addCapsule(center, center, radius, density);
  }
  void throwLast(glm::vec3 velocity) { solids.back().velocity = toMeters(velocity); }

  // `between` stands for the water. It gets the step's length.
  void run(double seconds, const std::function<void(float)>& between = {}) {
    const glm::vec3 far = toMeters(glm::vec3(10));
    const Box box{{0, 0, 0, 0}, {far.x, far.y, far.z, 0}};
    TimeStep step{{.gravity = toMeters({0, -gravity, 0}), .waveSpeed = 10 * scale}};
    step.dt = static_cast<float>(kFrameSeconds / stepsPerFrame);
    step.maxSpeed = 1000 * scale;
    for (auto left = std::lround(seconds / step.dt); left > 0; --left) {
      accelerateSolids(solids, box, step);
      if (between) between(step.dt);
      moveSolids(solids, box, step);
    }
  }

  glm::vec3 centerOf(std::size_t k) const { return solids[k].center / scale; }
  glm::vec3 velocityOf(std::size_t k) const { return solids[k].velocity / scale; }
  float topSpeed() const { return topSpeedOf(solids) / scale; }

  int dimensions = 3;
  int stepsPerFrame = 1;
  float scale = 1;  // m a unit.
  float gravity = 9.81F;
  std::vector<Solid> solids = {};
};

}  // namespace sphlab::test
