#include "solids/solid_motion.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/vector.h"
#include "solids/collisions/collisions.h"

namespace sphlab {
namespace {

constexpr float kMostTurn = 0.2F;  // rad, in one piece of a step.
constexpr float kMostPlannedPieces = 32;
// Collisions cut pieces short. Past this many, the solids lose the rest of the step.
constexpr int kMostPieces = 128;
// A body that its collisions leave this much of its speed is not held by them.
constexpr float kFreeShare = 0.25F;

Collisions& threadsCollisions() {
  thread_local Collisions collisions;
  return collisions;
}

bool anyBody(std::span<const Solid> solids) {
  return std::ranges::any_of(solids, &Solid::isBody);
}

// rad/s, counting less the rounder the solid is, since a ball that turns stays where it was.
float turningOf(const Solid& solid) {
  return glm::length(solid.spin) * glm::length(solid.trueHalfSize) / solid.trueExtent();
}

// A contact is a plane, which stands for a shape only nearby. So a fast body takes the seconds that
// are `left` in pieces, in each of which it moves half its extent, or turns by half of kMostTurn.
float firstPiece(std::span<const Solid> solids, const TimeStep& step, float left) {
  float perSecond = 0;
  for (const Solid& solid : solids) {
    if (!solid.isBody()) continue;
    const float moving = glm::length(solid.velocity) / solid.trueExtent();
    perSecond = std::max(perSecond, 2 * (moving + turningOf(solid) / kMostTurn));
  }
  return left / std::max(1.0F, std::ceil(left * std::min(perSecond, kMostPlannedPieces / step.dt) -
                                         0.01F));
}

// A guard against blow-ups, and against more spin than the pieces can follow.
void limitSpeeds(std::span<Solid> solids, const TimeStep& step) {
  const float mostTurning = kMostTurn * kMostPlannedPieces / step.dt;
  for (Solid& solid : solids) {
    if (!solid.canBePushed()) continue;
    solid.velocity = noLongerThan(step.maxSpeed, solid.velocity);
    solid.spin = noLongerThan(step.maxSpeed / solid.extent(), solid.spin);
    if (const float turning = turningOf(solid); turning > mostTurning)
      solid.spin *= mostTurning / turning;
  }
}

// Returns the seconds that passed, of those that are `left`.
float movePiece(std::span<Solid> solids, const Box& tank, const TimeStep& step, float left,
                bool isFirst) {
  Collisions& collisions = threadsCollisions();
  const float planned = firstPiece(solids, step, left);
  collisions.find(solids, tank, planned, step);
  if (collisions.anyOverlap()) {
    collisions.separate(solids, step);
    collisions.find(solids, tank, planned, step);
  }
  for (Solid& solid : solids) solid.yielded = Solid::Motion(0);
  std::array<float, kMaxSolids> reaches;
  for (std::size_t k = 0; k < solids.size(); ++k) reaches[k] = reachWithin(solids[k], planned);
  if (isFirst) {
    collisions.resolveLoads(solids, step);
  } else {
    collisions.resolve(solids, step);
  }

  // A solid that was struck must not leave the space in which its contacts are known.
  float seconds = planned;
  for (std::size_t k = 0; k < solids.size(); ++k) {
    if (!solids[k].canBePushed()) continue;
    if (const float speed = solids[k].topSpeed(); speed * seconds > reaches[k])
      seconds = reaches[k] / speed;
    if (const float turning = turningOf(solids[k]); turning * seconds > kMostTurn)
      seconds = kMostTurn / turning;
  }
  for (Solid& solid : solids) solid.advance(seconds);
  limitSpeeds(solids, step);
  return seconds;
}

}  // namespace

// The water pushes after this, and what a contact must bear depends on that push. So collisions are
// resolved as if it were the last step's, and only on trial: moveSolids takes them back.
void accelerateSolids(std::span<Solid> solids, const Box& tank, const TimeStep& step) {
  for (Solid& solid : solids) solid.accelerate(step);
  if (!anyBody(solids)) return;
  for (Solid& solid : solids) solid.beginTrial(step.dt);
  Collisions& collisions = threadsCollisions();
  collisions.find(solids, tank, firstPiece(solids, step, step.dt), step);
  collisions.resolveLoads(solids, step);
  for (Solid& solid : solids) solid.endTrial(step.dt);
}

void moveSolids(std::span<Solid> solids, const Box& tank, const TimeStep& step) {
  for (Solid& solid : solids) {
    solid.takeBackTrial(step.dt);
    solid.age += step.dt;
  }
  limitSpeeds(solids, step);
  if (!anyBody(solids)) {
    for (Solid& solid : solids) solid.advance(step.dt);
    return;
  }
  const auto speedOf = [](const Solid& solid) {
    return glm::length(solid.velocity) + glm::length(solid.spin) * solid.trueExtent();
  };
  std::array<float, kMaxSolids> speeds;
  std::ranges::transform(solids, speeds.begin(), speedOf);
  for (Solid& solid : solids) solid.lastMotion = Solid::Motion(0);
  float left = step.dt;
  for (int piece = 0; piece < kMostPieces && left > 0; ++piece)
    left -= movePiece(solids, tank, step, left, piece == 0);
  for (std::size_t k = 0; k < solids.size(); ++k) {
    Solid& solid = solids[k];
    const float whenFree = kFreeShare * speeds[k];
    solid.freedom = speedOf(solid) < whenFree ? speedOf(solid) / whenFree : 1;
    solid.lastMotion += solid.motion();
    // A body stays in the tank even when it is crushed between a paddle and a wall.
    if (solid.isBody() && !solid.pivot)
      solid.center = glm::clamp(solid.center, toVector(tank.min), toVector(tank.max));
  }
}

float topSpeedOf(std::span<const Solid> solids) {
  float top = 0;
  for (const Solid& solid : solids) top = std::max(top, solid.topSpeed());
  return top;
}

}  // namespace sphlab
