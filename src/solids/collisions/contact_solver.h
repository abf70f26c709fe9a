#pragma once

#include <array>
#include <span>
#include <vector>

#include "solids/collisions/contacts.h"

namespace sphlab {

// Finds the impulses at contacts, by the solids' true masses. It keeps only memory between calls.
class ContactSolver {
 public:
  // Changes velocities so that no gap more than closes in `seconds`. Solids do not bounce, and they
  // have friction. It starts from the contacts' impulses, and leaves the new ones there.
  void resolve(std::span<Solid> solids, std::span<Contact> contacts, float seconds,
               const TimeStep& step);

  // Moves solids out of each other. Their velocities stay, so an overlap throws nothing.
  void separate(std::span<Solid> solids, std::span<const Contact> contacts, float seconds,
                const TimeStep& step);

 private:
  struct Mover {
    glm::dvec3 velocity{0};
    glm::dvec3 spin{0};
    bool canBePushed = false;
    double inverseMass = 0;
    glm::dmat3 inverseInertia{0};
  };

  // One of a contact's two solids. The columns belong to the normal and the two tangents.
  struct Side {
    Mover* mover;
    glm::dmat3 force;   // Of a unit impulse.
    glm::dmat3 torque;  // Of the same.
    glm::dmat3 spin;    // That the torque causes.
  };

  // A contact, in the frame of its normal and two tangents.
  struct Constraint {
    double slipAlong(int axis) const;
    void setImpulseAlong(int axis, double value);
    void setImpulse(const glm::dvec3& value);

    std::array<Side, 2> sides{};
    double pressMobility = 0;  // The slip that a unit impulse causes along the normal.
    double rubMobility = 0;    // The most that it causes across it.
    double leastSlip = 0;      // Along the normal. m/s.
    double tolerance = 0;      // m/s
    double friction = 0;
    glm::dvec3 impulse{0};
    glm::dvec3 change{0};     // Of the impulse, in the last sweep.
    glm::dvec3 direction{0};  // In which the sweeps have been taking it.
  };

  struct Progress {
    double squaredChange = 0;
    bool hasSettled = true;
  };

  void prepare(std::span<const Solid> solids, std::span<const Contact> contacts);
  double mostImpulse(double speed) const;
  void iterate(double limit, std::size_t visits);
  Progress sweep(double limit);

  int dimensions_ = 2;
  std::vector<Mover> movers_;  // The solids, then the tank.
  std::vector<Constraint> constraints_;
};

}  // namespace sphlab
