#include "fluid/solids.h"

#include <algorithm>
#include <cmath>

#include "fluid/collisions.h"
#include "fluid/neighbor_packs.h"
#include "fluid/vector.h"
#include "search/point_cloud.h"

namespace sphlab {
namespace {

constexpr double kUnitsPerSpacing = 1 << 26;

Box boxAround(std::span<const Point> points) {
  Box box{points[0], points[0]};
  for (const Point& point : points) box = box.joinedWith({point, point});
  return box;
}

}  // namespace

void Solids::add(const Solid& solid) {
  if (solids_.size() < kMaxSolids) solids_.push_back(solid);
  recoils_.resize(solids_.size());
}

void Solids::eraseAlong(const glm::vec3& from, const glm::vec3& to, float radius) {
  std::erase_if(solids_, [&](const Solid& solid) { return solid.distanceTo(from, to) < radius; });
  recoils_.resize(solids_.size());
}

void Solids::accelerate(const Box& tank, const StepParameters& step) {
  for (Solid& solid : solids_) solid.accelerate(step);
  resolveCollisions(solids_, tank, step);
}

void Solids::advance(const Box& tank, const StepParameters& step) {
  resolveCollisions(solids_, tank, step);
  for (Solid& solid : solids_) {
    solid.advance(step);
    // Even when crushed between a paddle and a wall.
    if (solid.isBody())
      solid.center = glm::clamp(solid.center, toVector(tank.min), toVector(tank.max));
  }
}

float Solids::topSpeed() const {
  float top = 0;
  for (const Solid& solid : solids_) {
    top = std::max(
        top, glm::length(solid.velocity) + glm::length(solid.spin) * glm::length(solid.halfSize));
  }
  return top;
}

void Solids::findNearby(std::span<const Point> positions) {
  if (solids_.empty()) return nearby_.clear();
  // A solid acts within one spacing, and a solver may yet move particles by most of another.
  const float reach = 1.7F * solids_[0].spacing;
  std::array<Box, kMaxSolids> bounds;
  for (std::size_t k = 0; k < solids_.size(); ++k)
    bounds[k] = reachOf(solids_[k].bounds(), reach, 3);

  resizeForOverwrite(nearby_, blockCount(positions.size(), kPackSize));
  parallelFor(nearby_.size(), kPacksPerBlock, [&](Range packs, int) {
    std::array<Box, kPacksPerBlock> boxes;
    Box block{positions[packs.begin * kPackSize], positions[packs.begin * kPackSize]};
    for (std::size_t pack = packs.begin; pack < packs.end; ++pack) {
      const auto rest = positions.subspan(pack * kPackSize);
      boxes[pack - packs.begin] = boxAround(rest.first(std::min(rest.size(), kPackSize)));
      block = block.joinedWith(boxes[pack - packs.begin]);
      nearby_[pack] = {};
    }
    for (std::size_t k = 0; k < solids_.size(); ++k) {
      if (!bounds[k].touches(block)) continue;
      for (std::size_t pack = packs.begin; pack < packs.end; ++pack) {
        const Box& box = boxes[pack - packs.begin];
        const glm::vec3 half = (toVector(box.max) - toVector(box.min)) / 2.0F;
        if (bounds[k].touches(box) &&
            solids_[k].surfaceNear(toVector(box.min) + half).distance < glm::length(half) + reach) {
          nearby_[pack][k / 64] |= std::uint64_t{1} << k % 64;
        }
      }
    }
  });
}

void Solids::recoil(const Solid& solid, const glm::vec3& move, const glm::vec3& turn) {
  std::int64_t* const sums =
      recoils_[static_cast<std::size_t>(&solid - solids_.data())].sums.data();
  for (int k = 0; k < 6; ++k) {
    const float amount = k < 3 ? move[k] : turn[k - 3] / solid.spacing;
    if (amount == 0) continue;
    const std::int64_t units = std::llrint(amount / solid.spacing * kUnitsPerSpacing);
#pragma omp atomic
    sums[k] -= units;
  }
}

void Solids::applyRecoil(float dt, Recoil kind) {
  for (std::size_t k = 0; k < solids_.size(); ++k) {
    Solid& solid = solids_[k];
    Recoils& recoils = recoils_[k];
    const auto& sums = recoils.sums;
    const auto unit = static_cast<float>(solid.spacing / kUnitsPerSpacing);
    const glm::vec3 move = glm::vec3(sums[0], sums[1], sums[2]) * (unit * solid.inverseMass);
    const glm::vec3 turn =
        solid.spinFrom(glm::vec3(sums[3], sums[4], sums[5]) * (unit * solid.spacing));
    solid.velocity += move / dt - recoils.trialVelocity;
    solid.spin += turn / dt - recoils.trialSpin;
    if (kind == Recoil::kKickAndMove) solid.displace(move, turn);
    recoils = kind == Recoil::kTrial ? Recoils{{}, move / dt, turn / dt} : Recoils{};
  }
}

}  // namespace sphlab
