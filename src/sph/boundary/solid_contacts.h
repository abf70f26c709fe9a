#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "solids/point_batch.h"
#include "sph/simd/neighbor_packs.h"
#include "sph/state.h"

namespace sphlab {

// Which parts of solids each pack of particles can touch within a step, and how the particles push
// back.
class SolidContacts {
 public:
  using Pack = PointBatch<kPackSize>;

  // A rounded box or a mesh, where it now is.
  struct Part : Shape {
    const Solid* solid;
    glm::mat3 axes;
    float travel;  // The most that it moves in the step, m.
    Box reach;     // The particles outside it cannot touch it.
  };

  // Looking a mesh up in every pass would cost more than the pass. So within a step, each particle
  // meets the plane that touches the mesh nearest to it. In the part's own coordinates.
  struct Planes {
    Pack normals;
    Pack::Values offsets;  // The distance is normal . point + offset.
  };

  // For particles that have moved from `before` in the last `dt`.
  // Holds on to the state's solids. Call it again after they, or the particles' order, change.
  void find(State& state, std::span<const Point> before, float dt);

  bool anyNear(std::size_t pack) const { return !nearOf(pack).empty(); }

  // Calls visit(part, its planes or null).
  template <class Visit>
  void forEachNear(std::size_t pack, const Visit& visit) const {
    for (const Near& near : nearOf(pack)) {
      const Part& part = parts_[near.part];
      visit(part,
            part.mesh != nullptr ? &blocks_[pack / kPacksPerBlock].planes[near.planes] : nullptr);
    }
  }

  // The positions of a pack, and how far each is from where it was `before`.
  struct Moves {
    Moves(std::span<const Point> positions, std::span<const Point> before, std::size_t pack);

    Pack ends;
    Pack::Values lengths;
  };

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
  void followSolids();  // After they have moved a little.

  std::size_t memoryBytes() const;

 private:
  struct Near {
    std::uint32_t part;
    std::uint32_t planes;
  };

  // What is near the packs of one block.
  struct Block {
    std::array<std::uint32_t, kPacksPerBlock + 1> firstNear{};
    std::vector<Near> near;
    std::vector<Planes> planes;
    std::vector<std::uint32_t> candidates;  // The parts that reach the block's box.
  };

  struct Totals {
    std::array<std::int64_t, 6> sums{};
    glm::vec3 trialVelocity{0};
    glm::vec3 trialSpin{0};
  };

  std::span<const Near> nearOf(std::size_t pack) const {
    if (parts_.empty()) return {};
    const Block& block = blocks_[pack / kPacksPerBlock];
    const std::uint32_t* const first = &block.firstNear[pack % kPacksPerBlock];
    return {block.near.data() + first[0], block.near.data() + first[1]};
  }
  void addIfNear(std::uint32_t index, const Moves& moves, Block& block) const;

  std::span<Solid> solids_;
  std::vector<Part> parts_;
  std::vector<Block> blocks_;
  std::vector<Totals> reactions_;
};

}  // namespace sphlab
