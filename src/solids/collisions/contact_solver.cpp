// Sequential impulses (Catto 2005), sped up by nonsmooth conjugate gradients (Silcowitz-Hansen,
// Niebe and Erleben 2010). Plain sweeps would take thousands to hold up a heavy body on a light
// one.
#include "solids/collisions/contact_solver.h"

#include <algorithm>
#include <cmath>

namespace sphlab {
namespace {

constexpr double kFriction = 0.4;
constexpr double kTolerance = 1e-4;  // Of the speeds at a contact.
// A solve ends after this many visits to contacts, settled or not, so that a heap stays cheap.
constexpr std::size_t kMostVisits = 20000;
constexpr std::size_t kLeastSweeps = 16;

// In 2D the second tangent is zero.
glm::dmat3 frameAround(const glm::dvec3& normal, int dimensions) {
  const glm::dvec3 aside = std::abs(normal.z) < 0.7 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0);
  const glm::dvec3 tangent = glm::normalize(glm::cross(normal, aside));
  return {normal, tangent, dimensions == 2 ? glm::dvec3(0) : glm::cross(normal, tangent)};
}

}  // namespace

inline double ContactSolver::Constraint::slipAlong(int axis) const {
  double sum = 0;
  for (const Side& side : sides) {
    sum += glm::dot(side.mover->velocity, side.force[axis]) +
           glm::dot(side.mover->spin, side.torque[axis]);
  }
  return sum;
}

inline void ContactSolver::Constraint::setImpulseAlong(int axis, double value) {
  const double added = value - impulse[axis];
  if (added == 0) return;
  impulse[axis] = value;
  for (const Side& side : sides) {
    if (!side.mover->canBePushed) continue;
    side.mover->velocity += side.force[axis] * (side.mover->inverseMass * added);
    side.mover->spin += side.spin[axis] * added;
  }
}

void ContactSolver::Constraint::setImpulse(const glm::dvec3& value) {
  for (int axis = 0; axis < 3; ++axis) setImpulseAlong(axis, value[axis]);
}

void ContactSolver::resolve(std::span<Solid> solids, std::span<Contact> contacts, float seconds,
                            const TimeStep& step) {
  if (contacts.empty()) return;
  prepare(solids, contacts);
  const double slowest = glm::length(step.gravity) * step.dt + kTolerance * step.waveSpeed;
  const auto speedOf = [&](std::size_t k) {
    if (k == solids.size()) return 0.0F;
    return solids[k].topSpeed() + glm::length(solids[k].spin) * solids[k].trueRadius;
  };
  for (std::size_t k = 0; k < solids.size(); ++k) {
    movers_[k].velocity = solids[k].velocity;
    movers_[k].spin = solids[k].spin;
  }
  double fastest = 0;
  for (std::size_t k = 0; k < contacts.size(); ++k) {
    const Contact& contact = contacts[k];
    Constraint& constraint = constraints_[k];
    const double speed = slowest + speedOf(contact.body) + speedOf(contact.other);
    fastest = std::max(fastest, speed);
    constraint.tolerance = kTolerance * speed;
    constraint.friction = kFriction;
    constraint.leastSlip = -std::max(contact.gap, 0.0) / seconds;
    constraint.setImpulse(contact.impulse * constraint.sides[0].force);
  }

  iterate(mostImpulse(fastest), kMostVisits);

  for (std::size_t k = 0; k < contacts.size(); ++k)
    contacts[k].impulse = constraints_[k].sides[0].force * constraints_[k].impulse;
  for (std::size_t k = 0; k < solids.size(); ++k) {
    solids[k].velocity = movers_[k].velocity;
    solids[k].spin = movers_[k].spin;
  }
}

// The same problem, in which the movers' velocities stand for moves. Where the water has moved one
// solid into another, friction acts on that move too, or a crate would creep over its raft.
void ContactSolver::separate(std::span<Solid> solids, std::span<const Contact> contacts,
                             float seconds, const TimeStep& step) {
  prepare(solids, contacts);
  for (std::size_t k = 0; k < solids.size(); ++k) {
    movers_[k].velocity = solids[k].yielded[0];
    movers_[k].spin = solids[k].yielded[1];
  }
  double deepest = 0;
  for (std::size_t k = 0; k < contacts.size(); ++k) {
    Constraint& constraint = constraints_[k];
    const double depth = std::min<double>(-contacts[k].gap, step.waveSpeed * seconds);
    const double approach = -constraint.slipAlong(0);
    constraint.leastSlip = depth - approach;
    // A much deeper overlap has another cause, and friction could wedge it.
    constraint.friction = approach > 0 && depth < 4 * approach ? kFriction : 0;
    deepest = std::max(deepest, depth);
  }
  for (Constraint& constraint : constraints_) constraint.tolerance = 0.01 * deepest;

  iterate(mostImpulse(deepest), kMostVisits / 10);

  // All go the same share of their way, and none beyond the contacts that are known.
  double share = 1;
  for (std::size_t k = 0; k < solids.size(); ++k) {
    movers_[k].velocity -= solids[k].yielded[0];
    movers_[k].spin -= solids[k].yielded[1];
    const double way = glm::length(movers_[k].velocity) +
                       glm::length(movers_[k].spin) * glm::length(solids[k].trueHalfSize);
    if (way > 0) share = std::min(share, reachWithin(solids[k], seconds) / way);
  }
  for (std::size_t k = 0; k < solids.size(); ++k)
    solids[k].nudge(share * movers_[k].velocity, share * movers_[k].spin, step.dt);
}

// Leaves all movers at rest.
void ContactSolver::prepare(std::span<const Solid> solids, std::span<const Contact> contacts) {
  dimensions_ = solids[0].dimensions;
  movers_.assign(solids.size() + 1, {});
  for (std::size_t k = 0; k < solids.size(); ++k) {
    const Solid& solid = solids[k];
    if (!solid.canBePushed()) continue;
    movers_[k].canBePushed = true;
    movers_[k].inverseMass = solid.trueInverseMass;
    const glm::dmat3 axes = glm::mat3_cast(solid.orientation);
    movers_[k].inverseInertia = axes * glm::dmat3(solid.trueInverseInertia) * glm::transpose(axes);
  }

  constraints_.clear();
  for (const Contact& contact : contacts) {
    glm::dvec3 mobility(0);
    const auto sideOf = [&](Mover& mover, const glm::dvec3& arm, const glm::dmat3& force) {
      const glm::dmat3 torque(glm::cross(arm, force[0]), glm::cross(arm, force[1]),
                              glm::cross(arm, force[2]));
      const glm::dmat3 spin = mover.inverseInertia * torque;
      for (int k = 0; k < 3; ++k) mobility[k] += mover.inverseMass + glm::dot(torque[k], spin[k]);
      return Side{&mover, force, torque, spin};
    };
    const glm::dmat3 frame = frameAround(contact.normal, dimensions_);
    const std::array sides{sideOf(movers_[contact.body], contact.arm, frame),
                           sideOf(movers_[contact.other], contact.otherArm, -frame)};
    // A body on a pivot may be unable to slip at all.
    constraints_.push_back(
        {sides, mobility[0], std::max({mobility[1], mobility[2], 1e-3 * mobility[0]})});
  }
}

// Several times what would stop all the solids at that speed. Without a limit, the impulses on a
// body that a paddle crushes would grow for ever.
double ContactSolver::mostImpulse(double speed) const {
  double mass = 0;
  for (const Mover& mover : movers_) mass += mover.inverseMass > 0 ? 1 / mover.inverseMass : 0;
  double onPivots = 0;  // The most that one weighs at a contact.
  for (const Constraint& constraint : constraints_) {
    const auto isOnPivot = [](const Side& side) {
      return side.mover->canBePushed && side.mover->inverseMass == 0;
    };
    if (std::ranges::any_of(constraint.sides, isOnPivot))
      onPivots = std::max(onPivots, 1 / constraint.pressMobility);
  }
  return 10 * (mass + onPivots) * speed;
}

void ContactSolver::iterate(double limit, std::size_t visits) {
  const std::size_t sweeps = std::max(kLeastSweeps, visits / constraints_.size());
  double lastChange = 0;
  for (std::size_t done = 1;; ++done) {
    const Progress progress = sweep(limit);
    if (progress.hasSettled || done == sweeps) return;
    // Go on in the old direction while the sweeps change less and less, but end on plain sweeps.
    const bool goesOn = progress.squaredChange < lastChange && done + 2 < sweeps;
    const double beta = goesOn ? progress.squaredChange / lastChange : 0;
    lastChange = progress.squaredChange;
    for (Constraint& constraint : constraints_) {
      if (constraint.impulse.x == 0) constraint.direction = glm::dvec3(0);
      constraint.direction *= beta;
      constraint.setImpulse(constraint.impulse + constraint.direction);
      constraint.direction += constraint.change;
    }
  }
}

ContactSolver::Progress ContactSolver::sweep(double limit) {
  Progress progress;
  for (Constraint& constraint : constraints_) {
    const glm::dvec3 before = constraint.impulse;
    const double lacking = constraint.leastSlip - constraint.slipAlong(0);
    const double press = std::clamp(before.x + lacking / constraint.pressMobility, 0.0, limit);
    constraint.change = glm::dvec3(0);
    if (press == 0 && before == glm::dvec3(0)) continue;
    constraint.setImpulseAlong(0, press);

    glm::dvec3 rub(0);
    if (const double grip = constraint.friction * press; grip > 0) {
      for (int axis = 1; axis < dimensions_; ++axis)
        rub[axis] = before[axis] - constraint.slipAlong(axis) / constraint.rubMobility;
      if (const double length = glm::length(rub); length > grip) rub *= grip / length;
    }
    constraint.setImpulseAlong(1, rub.y);
    constraint.setImpulseAlong(2, rub.z);

    constraint.change = constraint.impulse - before;
    const glm::dvec3 slipped =
        constraint.change *
        glm::dvec3(constraint.pressMobility, constraint.rubMobility, constraint.rubMobility);
    progress.squaredChange += glm::dot(slipped, constraint.change);
    progress.hasSettled &=
        glm::dot(slipped, slipped) <= constraint.tolerance * constraint.tolerance;
  }
  return progress;
}

}  // namespace sphlab
