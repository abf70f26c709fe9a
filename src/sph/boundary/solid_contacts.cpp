#include "sph/boundary/solid_contacts.h"

#include <algorithm>
#include <cmath>

#include "core/vector.h"
#include "search/point_cloud.h"
#include "solids/solid_motion.h"
#include "sph/simd/neighbor_packs.h"

namespace sphlab {
namespace {

constexpr double kUnitsPerSpacing = 1 << 26;

}  // namespace

void SolidContacts::find(State& state, std::span<const Point> before, float dt) {
  solids_ = state.solids;
  reactions_.resize(solids_.size());
  if (solids_.empty()) return nearby_.clear();
  const std::span<const Point> positions = state.cloud().points;
  // A solid acts within one spacing, and a solver may yet move particles by as much again.
  std::array<float, kMaxSolids> reach;
  std::array<Box, kMaxSolids> bounds;
  for (std::size_t k = 0; k < solids_.size(); ++k) {
    reach[k] = 2 * state.spacing + dt * topSpeedOf(solids_.subspan(k, 1));
    bounds[k] = reachOf(solids_[k].bounds(), reach[k], 3);
  }

  resizeForOverwrite(nearby_, blockCount(positions.size(), kPackSize));
  parallelFor(nearby_.size(), kPacksPerBlock, [&](Range packs, int) {
    std::array<Box, kPacksPerBlock> boxes;
    Box block{positions[packs.begin * kPackSize], positions[packs.begin * kPackSize]};
    for (std::size_t pack = packs.begin; pack < packs.end; ++pack) {
      const auto boxOf = [&](std::span<const Point> points) {
        return boxAround(pack * kPackSize, std::min(positions.size(), (pack + 1) * kPackSize),
                         [&](std::size_t i) { return points[i]; });
      };
      boxes[pack - packs.begin] = boxOf(positions).joinedWith(boxOf(before));
      block = block.joinedWith(boxes[pack - packs.begin]);
      nearby_[pack] = {};
    }
    for (std::size_t k = 0; k < solids_.size(); ++k) {
      if (!bounds[k].touches(block)) continue;
      for (std::size_t pack = packs.begin; pack < packs.end; ++pack) {
        const Box& box = boxes[pack - packs.begin];
        const glm::vec3 half = (toVector(box.max) - toVector(box.min)) / 2.0F;
        if (bounds[k].touches(box) && solids_[k].surfaceNear(toVector(box.min) + half).distance <
                                          glm::length(half) + reach[k]) {
          nearby_[pack][k / 64] |= std::uint64_t{1} << k % 64;
        }
      }
    }
  });
}

void SolidContacts::addReaction(const Solid& solid, const glm::vec3& move, const glm::vec3& turn) {
  std::int64_t* const sums =
      reactions_[static_cast<std::size_t>(&solid - solids_.data())].sums.data();
  for (int k = 0; k < 6; ++k) {
    const float amount = k < 3 ? move[k] : turn[k - 3] / solid.spacing;
    if (amount == 0) continue;
    const std::int64_t units = std::llrint(amount / solid.spacing * kUnitsPerSpacing);
#pragma omp atomic
    sums[k] -= units;
  }
}

void SolidContacts::applyReactions(float dt, Reaction kind) {
  for (std::size_t k = 0; k < solids_.size(); ++k) {
    Solid& solid = solids_[k];
    Totals& totals = reactions_[k];
    const auto& sums = totals.sums;
    const auto unit = static_cast<float>(solid.spacing / kUnitsPerSpacing);
    const glm::vec3 move = glm::vec3(sums[0], sums[1], sums[2]) * (unit * solid.inverseMass);
    const glm::vec3 turn =
        solid.spinFrom(glm::vec3(sums[3], sums[4], sums[5]) * (unit * solid.spacing));
    solid.velocity += move / dt - totals.trialVelocity;
    if (kind != Reaction::kTrial) solid.particleKick += move / dt;
    solid.spin += turn / dt - totals.trialSpin;
    if (kind == Reaction::kKickAndMove) solid.displace(move, turn);
    totals = kind == Reaction::kTrial ? Totals{{}, move / dt, turn / dt} : Totals{};
  }
}

}  // namespace sphlab
