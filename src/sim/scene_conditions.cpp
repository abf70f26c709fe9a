#include "sim/scene_conditions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "fluid/vector.h"
#include "sim/frame_record.h"

namespace sphlab {
namespace {

float lowestOf(const Box& box, const glm::vec3& gravity) {
  const glm::vec3 both = glm::max(toVector(box.min) * gravity, toVector(box.max) * gravity);
  return both.x + both.y + both.z;
}

// The speed of a long wave on water as deep as any can fall, or else what the speeds in the scene
// call for. Weightless water is paced as if it had some weight, since it can be stirred.
double waveSpeedOf(const Scene& scene, const Fluid& fluid, const glm::vec3& gravity) {
  constexpr double kLeastGravity = 2.5;
  const double volume =
      static_cast<double>(fluid.count) * std::pow(fluid.spacing, scene.dimensions);
  const glm::vec3 tank = toVector(scene.tank.max) - toVector(scene.tank.min);
  const double depth = volume / tank.x / (scene.dimensions == 3 ? tank.z : 1);
  const double capillary =
      2 * std::numbers::pi * scene.settings.fluid.surfaceTension / (kRestDensity * fluid.spacing);
  double squared = std::max({kLeastGravity * std::pow(scene.waterVolume(), 1.0 / scene.dimensions),
                             glm::length(gravity) * depth, capillary});

  const auto atLeast = [&](double speed) { squared = std::max(squared, speed * speed); };
  const double bottom = lowestOf(scene.tank, gravity);
  for (const Block& block : scene.blocks) {
    squared = std::max(squared, bottom + lowestOf(block, -gravity));
    atLeast(glm::length(toVector(block.velocity)) + block.agitation);
  }
  // A jet is thin, so it only needs to stay well under the speed limit.
  for (const Emitter& emitter : scene.emitters) {
    const double fall = bottom - glm::dot(emitter.center, gravity);
    squared = std::max(squared, (glm::dot(emitter.velocity, emitter.velocity) + 2 * fall) / 4);
  }
  for (const SolidPlan& solid : scene.solids) {
    if (solid.isPaddle()) atLeast(2 * std::numbers::pi * glm::length(solid.swing) / solid.period);
  }
  return std::sqrt(squared);
}

}  // namespace

Conditions conditionsOf(const Scene& scene, const Fluid& fluid) {
  const FluidSettings& settings = scene.settings.fluid;
  const double tilt = glm::radians(settings.tilt);
  const glm::vec3 gravity(settings.gravity * glm::dvec3(-std::sin(tilt), -std::cos(tilt), 0));
  return {.gravity = gravity,
          .viscosity = static_cast<float>(settings.viscosity),
          .surfaceTension = static_cast<float>(settings.surfaceTension),
          .waveSpeed = static_cast<float>(waveSpeedOf(scene, fluid, gravity)),
          .pbfStep = settings.pbfSteps > 0 ? kFrameSeconds / settings.pbfSteps : 0,
          .densityError = static_cast<float>(settings.densityError / 100),
          .divergenceError = static_cast<float>(settings.divergenceError / 100)};
}

}  // namespace sphlab
