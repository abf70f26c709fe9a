#include "solids/solid.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/constants.h"
#include "core/vector.h"

namespace sphlab {

Solid::Solid(const SolidPlan& start, int dimensionCount, float particleSpacing)
    : Shape(start.shape(dimensionCount).thickenedFor(particleSpacing)),
      SolidNature(start),
      plan(start),
      spacing(particleSpacing),
      home(center) {
  holdAt(std::nullopt);
}

SolidPlan Solid::presentPlan() const {
  Shape shape = plan.shape(dimensions);
  if (isPaddle() || (shape.center == center && shape.orientation == orientation)) return plan;
  shape.center = center;
  shape.orientation = orientation;
  return SolidPlan::of(shape, plan);
}

void Solid::holdAt(const std::optional<glm::vec3>& place) {
  target = place;
  const float relativeDensity = isBody() ? density / kRestDensity : target ? 1 : 0;
  const auto particleVolume = static_cast<float>(std::pow(spacing, dimensions));
  inverseMass = relativeDensity > 0 ? particleVolume / (relativeDensity * volume()) : 0;
  massRatio = inverseMass * area() * spacing / particleVolume;
  if (inverseMass == 0) velocity = glm::vec3(0);
  if (!isBody()) return;

  // Exact for a box and a ball, and near enough for a capsule.
  const glm::vec3 spread =
      halfSize * halfSize / 3.0F + radius * radius / static_cast<float>(dimensions + 2);
  inverseInertia = inverseMass / (spread.x + spread.y + spread.z - spread);
}

void Solid::accelerate(const TimeStep& step) {
  if (isPaddle()) {
    // It eases in over the first period, since a jerk would start a bore.
    const double phase = (age + step.dt) / period;
    const double reach = std::min(phase, 1.0) * std::sin(2 * std::numbers::pi * phase);
    velocity = (home + swing * static_cast<float>(reach) - center) / step.dt;
  } else if (target) {
    // The tool presses on the water with at most a few times the pressure of its depth.
    const float maxAcceleration =
        4 * step.waveSpeed * step.waveSpeed / thickness() * (isBody() ? kRestDensity / density : 1);
    const glm::vec3 way = *target - center;
    const float canStop = std::sqrt(maxAcceleration * glm::length(way));
    const glm::vec3 wanted =
        noLongerThan(std::min(step.maxToolSpeed(), canStop), way / kToolLagSeconds);
    velocity += noLongerThan(maxAcceleration * step.dt, wanted - velocity);
    spin *= std::exp(-8 * step.dt);
  } else if (isBody()) {
    velocity += step.gravity * step.dt;
  }
}

void Solid::advance(const TimeStep& step) {
  if (inverseMass > 0) {
    velocity = noLongerThan(step.maxSpeed, velocity);
    spin = noLongerThan(step.maxSpeed / (glm::length(halfSize) + radius), spin);
  }
  displace(velocity * step.dt, spin * step.dt);
  age += step.dt;
}

void Solid::displace(const glm::vec3& move, const glm::vec3& turn) {
  center += move;
  if (isBody()) orientation = glm::normalize(glm::quat(1, turn / 2.0F) * orientation);
}

}  // namespace sphlab
