#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/array.h"
#include "fluid/solid.h"

namespace sphlab {

inline constexpr std::size_t kMaxSolids = 256;

// The solids in a tank, which particles are near each, and how those push back.
class Solids {
 public:
  std::span<Solid> all() { return solids_; }
  std::span<const Solid> all() const { return solids_; }

  // After erasing, findNearby must be called again. Past kMaxSolids nothing is added.
  void add(const Solid& solid);
  void eraseAlong(const glm::vec3& from, const glm::vec3& to, float radius);

  void accelerate(const Box& tank, const StepParameters& step);
  void advance(const Box& tank, const StepParameters& step);
  float topSpeed() const;

  // Notes for each pack of particles the solids that it can touch within this step.
  void findNearby(std::span<const Point> positions);

  bool anyNear(std::size_t pack) const { return !nearby_.empty() && nearby_[pack] != Mask{}; }

  template <class Visit>
  void forEachNear(std::size_t pack, const Visit& visit) const {
    for (std::size_t word = 0; word < nearby_[pack].size(); ++word) {
      for (std::uint64_t bits = nearby_[pack][word]; bits != 0; bits &= bits - 1) {
        visit(solids_[64 * word + static_cast<std::size_t>(std::countr_zero(bits))]);
      }
    }
  }

  // From any thread: the solid is to take the opposite of particles' moves. `move` is their sum, in
  // m, and `turn` its moment about the solid's center. Integer sums make the order irrelevant.
  void recoil(const Solid& solid, const glm::vec3& move, const glm::vec3& turn);

  enum class Recoil {
    kKick,         // Changes the velocities.
    kKickAndMove,  // And the positions, as if that had been so for the last dt.
    kTrial,        // Changes the velocities until the next call, which takes that back.
  };
  void applyRecoil(float dt, Recoil kind);

  std::size_t memoryBytes() const { return bytesHeld(solids_, recoils_, nearby_); }

 private:
  using Mask = std::array<std::uint64_t, kMaxSolids / 64>;

  struct Recoils {
    std::array<std::int64_t, 6> sums{};
    glm::vec3 trialVelocity{0};
    glm::vec3 trialSpin{0};
  };

  std::vector<Solid> solids_;
  std::vector<Recoils> recoils_;
  Array<Mask> nearby_;
};

}  // namespace sphlab
