#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "sph/state.h"

namespace sphlab {

// Which solids each pack of particles can touch within a step, and how the particles push back.
class SolidContacts {
 public:
  // For particles that have moved from `before` in the last `dt`.
  // Holds on to the state's solids. Call it again after they, or the particles' order, change.
  void find(State& state, std::span<const Point> before, float dt);

  // Comparing the mask as a whole would call memcmp, in the middle of every pass.
  bool anyNear(std::size_t pack) const {
    if (nearby_.empty()) return false;
    std::uint64_t any = 0;
    for (const std::uint64_t word : nearby_[pack]) any |= word;
    return any != 0;
  }

  template <class Visit>
  void forEachNear(std::size_t pack, const Visit& visit) const {
    for (std::size_t word = 0; word < nearby_[pack].size(); ++word) {
      for (std::uint64_t bits = nearby_[pack][word]; bits != 0; bits &= bits - 1) {
        visit(solids_[64 * word + static_cast<std::size_t>(std::countr_zero(bits))]);
      }
    }
  }

  // From any thread: the solid has moved particles, and is to take the opposite impulse. `move` is
  // the sum of their moves, in m, and `turn` its moment about the solid's center. Both are summed
  // as integers, so the order of the calls does not matter.
  void addReaction(const Solid& solid, const glm::vec3& move, const glm::vec3& turn);

  enum class Reaction {
    kKick,         // Changes the solids' velocities.
    kKickAndMove,  // And their positions, as if they had had those velocities for the last dt.
    kTrial,        // Changes their velocities until the next call, which takes that back.
  };
  void applyReactions(float dt, Reaction kind);

  std::size_t memoryBytes() const { return bytesHeld(reactions_, nearby_); }

 private:
  using Mask = std::array<std::uint64_t, kMaxSolids / 64>;  // A bit for each solid.

  struct Totals {
    std::array<std::int64_t, 6> sums{};
    glm::vec3 trialVelocity{0};
    glm::vec3 trialSpin{0};
  };

  std::span<Solid> solids_;
  std::vector<Totals> reactions_;
  Array<Mask> nearby_;
};

}  // namespace sphlab
