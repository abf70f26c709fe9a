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
      trueHalfSize(start.shape(dimensionCount).halfSize),
      trueRadius(start.shape(dimensionCount).radius),
      plan(start),
      spacing(particleSpacing),
      home(center) {
  holdAt(std::nullopt);
  if (isBody()) loads.reserve(16);
}

SolidPlan Solid::presentPlan() const {
  const Shape shape = plan.shape(dimensions);
  if (isPaddle() || (shape.center == center && shape.orientation == orientation)) return plan;
  return SolidPlan::of(trueShape(), plan);
}

void Solid::holdAt(const std::optional<glm::vec3>& place) {
  target = place;
  const double relativeDensity = isBody() ? density / kRestDensity : target ? 1 : 0;
  if (relativeDensity == 0) {
    inverseMass = trueInverseMass = massRatio = 0;
    velocity = glm::vec3(0);
    trial_.reset();
    waterAcceleration_ = Motion(0);
    return;
  }
  const double particleVolume = std::pow(spacing, dimensions);
  const Shape own = trueShape();
  const double skin = volume() - own.volume();
  trueInverseMass = particleVolume / (relativeDensity * own.volume());
  inverseMass = particleVolume / (relativeDensity * own.volume() + skin);
  massRatio = inverseMass * area() * spacing / particleVolume;
  if (!isBody()) return;
  trueInverseInertia = particleVolume / (relativeDensity * own.inertia());
  inverseInertia = particleVolume / (relativeDensity * own.inertia() + (inertia() - own.inertia()));
}

void Solid::accelerate(const TimeStep& step) {
  if (isPaddle()) {
    // It eases in over the first period, since a jerk would start a bore.
    const double phase = (age + step.dt) / period;
    const double reach = std::min(phase, 1.0) * std::sin(2 * std::numbers::pi * phase);
    velocity = (home + swing * static_cast<float>(reach) - center) / step.dt;
  } else if (target) {
    // The tool presses on the water with at most a few times the pressure of its depth.
    const float lightness = inverseMass * volume() / std::pow(spacing, dimensions);
    const float maxAcceleration = 4 * step.waveSpeed * step.waveSpeed / thickness() * lightness;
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

void Solid::displace(const glm::vec3& move, const glm::vec3& turn) {
  center += move;
  if (isBody()) orientation = glm::normalize(glm::quat(1, turn / 2.0F) * orientation);
}

void Solid::beginTrial(float dt) {
  if (!canBePushed()) return;
  trial_ = {motion(), motion()};
  setMotion(motion() + waterAcceleration_ * dt);
}

void Solid::endTrial(float dt) {
  if (!trial_) return;
  setMotion(motion() - waterAcceleration_ * dt);
  trial_->after = motion();
}

void Solid::takeBackTrial(float dt) {
  if (!trial_) return;
  const Motion push = motion() - trial_->after;
  waterAcceleration_ = push / dt;
  setMotion(trial_->before + push);
  trial_.reset();
}

void Solid::setMotion(const Motion& value) {
  velocity = value[0];
  spin = value[1];
}

}  // namespace sphlab
