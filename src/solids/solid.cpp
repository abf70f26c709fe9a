#include "solids/solid.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/constants.h"
#include "core/vector.h"
#include "solids/moments.h"

namespace sphlab {
namespace {

Shape centeredShapeOf(const SolidPlan& plan, int dimensions) {
  Shape shape = plan.shape(dimensions);
  if (plan.pivot) return Shape::joined({&shape, 1}, *plan.pivot);
  if (!shape.assembly || !plan.isBody()) return shape;
  return Shape::joined({&shape, 1}, massCenterOf(shape));
}

}  // namespace

Solid::Solid(const SolidPlan& start, int dimensionCount, float particleSpacing)
    : Solid(start, centeredShapeOf(start, dimensionCount), particleSpacing) {}

Solid::Solid(const SolidPlan& start, const Shape& shape, float particleSpacing)
    : Shape(shape.thickenedFor(particleSpacing).sampledFor(particleSpacing)),
      SolidNature(start),
      trueHalfSize(shape.halfSize),
      trueRadius(shape.radius),
      trueAssembly(shape.assembly),
      plan(start),
      spacing(particleSpacing),
      home(center),
      first_(assembly ? std::make_shared<const SolidPlan>(start) : nullptr) {
  if (!isBody()) return;
  axis = glm::normalize(axis);
  loads.reserve(16);
  spin = motor.value_or(0) * axis;
  weighBody();
}

SolidPlan Solid::presentPlan() const {
  if (isPaddle()) return plan;
  if (assembly) return first_->transformed(home, center - home, orientation);
  const Shape shape = plan.shape(dimensions);
  if (shape.center == center && shape.orientation == orientation) return plan;
  return SolidPlan::of(trueShape(), plan);
}

void Solid::findPatches() {
  // A field would have to be filled in all over a huge mesh.
  std::vector<SurfacePatch> found = patchesOf(
      extent() < 100 * spacing ? Shape(*this) : trueShape().thickenedFor(spacing), spacing);
  wetVolume_ = volume();
  if (assembly) {
    // The patches are scaled to hold just that volume, whichever way is up.
    const glm::dvec3 volumes = volumesWithin(found);
    wetVolume_ =
        std::max(momentsOf(trueShape()).volume, (volumes.x + volumes.y + volumes.z) / dimensions);
    for (SurfacePatch& patch : found)
      patch.areaVector *= wetVolume_ / glm::max(volumes, wetVolume_ / 2);
  }
  patches = std::make_shared<const std::vector<SurfacePatch>>(std::move(found));
}

void Solid::weighBody() {
  const double relativeDensity = density / kRestDensity;
  const double particleVolume = std::pow(spacing, dimensions);
  const VolumeMoments own = momentsOf(trueShape());
  massArm_ = own.centroid();
  if (motor) return;
  findPatches();
  weights_.mass = relativeDensity * own.volume / particleVolume;
  weights_.skin = (wetVolume_ - own.volume) / particleVolume;
  weights_.inertia = own.inertia() * (relativeDensity / particleVolume);
  // An assembly's skin is taken to be spread as its mass is.
  weights_.skinInertia = assembly ? weights_.inertia * (weights_.skin / weights_.mass)
                                  : (momentsOf(*this).inertia() - own.inertia()) / particleVolume;
  if (pivot) {
    const glm::dvec3 along = axis;
    const double moment = glm::dot(along, weights_.inertia * along);
    swingPerGravity_ = weights_.mass / moment;
    trueInverseInertia = glm::outerProduct(along, along) / moment;
    for (const SurfacePatch& patch : *patches) {
      const glm::vec3 lever = glm::cross(axis, patch.point);
      weights_.touching += patch.area * spacing / particleVolume * glm::dot(lever, lever);
    }
  } else {
    trueInverseMass = static_cast<float>(1 / weights_.mass);
    trueInverseInertia = glm::inverse(weights_.inertia);
    weights_.touching = area() * spacing / particleVolume;
  }
  soakIn(1);
}

void Solid::soakIn(double liquidDensity) {
  if (!isBody() || motor || liquidDensity == skinDensity_) return;
  skinDensity_ = liquidDensity;
  const glm::dmat3 inertia = weights_.inertia + weights_.skinInertia * liquidDensity;
  if (pivot) {
    const glm::dvec3 along = axis;
    const double moment = glm::dot(along, inertia * along);
    inverseInertia = glm::outerProduct(along, along) / moment;
    massRatio = static_cast<float>(weights_.touching / moment);
  } else {
    const double mass = weights_.mass + weights_.skin * liquidDensity;
    inverseMass = static_cast<float>(1 / mass);
    inverseInertia = glm::inverse(inertia);
    massRatio = static_cast<float>(weights_.touching / mass);
  }
}

void Solid::holdAt(const std::optional<glm::vec3>& place) {
  target = place;
  if (isBody()) return;
  if (!target) {
    inverseMass = trueInverseMass = massRatio = 0;
    velocity = glm::vec3(0);
    trial_.reset();
    waterAcceleration_ = Motion(0);
    return;
  }
  if (!patches) findPatches();
  // It weighs as much as water. A sheet, which has no volume, goes by its skin.
  const double particleVolume = std::pow(spacing, dimensions);
  const double wet = std::max(wetVolume_, particleVolume);
  inverseMass = static_cast<float>(particleVolume / wet);
  trueInverseMass =
      assembly ? inverseMass : static_cast<float>(particleVolume / trueShape().volume());
  massRatio = static_cast<float>(area() * spacing / wet);
}

void Solid::accelerate(const TimeStep& step) {
  if (isPaddle()) {
    // It eases in over the first period, since a jerk would start a bore.
    const double phase = (age + step.dt) / period;
    const double reach = std::min(phase, 1.0) * std::sin(2 * std::numbers::pi * phase);
    velocity = (home + swing * static_cast<float>(reach) - center) / step.dt;
  } else if (target) {
    // The tool presses on the water with at most a few times the pressure of its depth.
    const float lightness = inverseMass * wetVolume_ / std::pow(spacing, dimensions);
    const float maxAcceleration = 4 * step.waveSpeed * step.waveSpeed / thickness() * lightness;
    const glm::vec3 way = *target - center;
    const float canStop = std::sqrt(maxAcceleration * glm::length(way));
    const glm::vec3 wanted =
        noLongerThan(std::min(step.maxToolSpeed(), canStop), way / kToolLagSeconds);
    velocity += noLongerThan(maxAcceleration * step.dt, wanted - velocity);
    spin *= std::exp(-8 * step.dt);
  } else if (pivot) {
    const float moment = glm::dot(axis, glm::cross(orientation * massArm_, step.gravity));
    spin += static_cast<float>(swingPerGravity_ * moment * step.dt) * axis;
  } else if (isBody()) {
    velocity += step.gravity * step.dt;
  }
}

// A paddle's step ends where its swing is due, however long that step is.
void Solid::swingOnFor(double seconds) {
  if (!isPaddle() || seconds == 0) return;
  TimeStep sinceTheStart;
  sinceTheStart.dt = static_cast<float>(seconds);
  accelerate(sinceTheStart);
  advance(sinceTheStart.dt);
  age = seconds;
}

void Solid::nudge(const glm::vec3& move, const glm::vec3& turn, float dt) {
  displace(move, turn);
  lastMotion += Motion(move, turn) / dt;
}

void Solid::yield(const glm::vec3& move, const glm::vec3& turn, float dt) {
  nudge(freedom * move, freedom * turn, dt);
  yielded += Motion(move, turn) * freedom;
}

void Solid::displace(const glm::vec3& move, const glm::vec3& turn) {
  if (pivot) {
    turned_ += glm::dot(turn, axis);
    orientation = glm::quat(glm::angleAxis(turned_, glm::dvec3(axis)));
    return;
  }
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
