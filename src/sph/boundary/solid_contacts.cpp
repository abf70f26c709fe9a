#include "sph/boundary/solid_contacts.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/vector.h"
#include "search/point_cloud.h"

namespace sphlab {
namespace {

constexpr double kUnitsPerSpacing = 1 << 26;
// In spacings. A solid acts within one, and a solver may yet move particles by as much again.
constexpr float kContactReach = 2;

}  // namespace

// The last particle also fills the rest of its pack.
SolidContacts::Moves::Moves(std::span<const Point> positions, std::span<const Point> before,
                            std::size_t pack) {
  for (std::size_t lane = 0; lane < kPackSize; ++lane) {
    const std::size_t i = std::min(pack * kPackSize + lane, positions.size() - 1);
    const glm::vec3 way = toVector(positions[i]) - toVector(before[i]);
    ends.set(lane, toVector(positions[i]));
    lengths[lane] = glm::dot(way, way);
  }
  for (float& length : lengths) length = std::sqrt(length);
}

void SolidContacts::find(State& state, std::span<const Point> before, float dt) {
  solids_ = state.solids;
  reactions_.resize(solids_.size());
  parts_.clear();
  for (const Solid& solid : solids_) {
    const float travel = dt * solid.topSpeed();
    solid.forEachPart([&](const Shape& shape) {
      parts_.push_back({shape, &solid, glm::mat3_cast(shape.orientation), travel,
                        reachOf(shape.bounds(), kContactReach * state.spacing + travel, 3)});
    });
  }
  if (parts_.empty()) return;

  const std::span<const Point> positions = state.cloud().points;
  const std::size_t packCount = blockCount(positions.size(), kPackSize);
  blocks_.resize(blockCount(packCount, kPacksPerBlock));
  parallelFor(packCount, kPacksPerBlock, [&](Range packs, int) {
    std::array<Box, kPacksPerBlock> boxes;
    Box all{positions[packs.begin * kPackSize], positions[packs.begin * kPackSize]};
    for (std::size_t pack = packs.begin; pack < packs.end; ++pack) {
      const auto boxOf = [&](std::span<const Point> points) {
        return boxAround(pack * kPackSize, std::min(positions.size(), (pack + 1) * kPackSize),
                         [&](std::size_t i) { return points[i]; });
      };
      boxes[pack - packs.begin] = boxOf(positions).joinedWith(boxOf(before));
      all = all.joinedWith(boxes[pack - packs.begin]);
    }
    Block& block = blocks_[packs.begin / kPacksPerBlock];
    block.near.clear();
    block.planes.clear();
    block.candidates.clear();
    for (std::uint32_t k = 0; k < parts_.size(); ++k) {
      if (parts_[k].reach.touches(all)) block.candidates.push_back(k);
    }
    for (std::size_t pack = packs.begin; pack < packs.end; ++pack) {
      std::optional<Moves> moves;
      for (const std::uint32_t k : block.candidates) {
        if (!parts_[k].reach.touches(boxes[pack - packs.begin])) continue;
        if (!moves) moves.emplace(positions, before, pack);
        addIfNear(k, *moves, block);
      }
      block.firstNear[pack - packs.begin + 1] = static_cast<std::uint32_t>(block.near.size());
    }
  });
}

void SolidContacts::addIfNear(std::uint32_t index, const Moves& moves, Block& block) const {
  const Part& part = parts_[index];
  const float reach = kContactReach * part.solid->spacing + part.travel;
  const Pack local = moves.ends.mapped(glm::transpose(part.axes), part.center);
  Pack::Values distances = local.distancesTo(part);
  Planes planes;
  for (std::size_t lane = 0; lane < kPackSize && part.mesh != nullptr; ++lane) {
    // Far from the box around the mesh, a plane without a normal keeps that distance.
    Shape::Surface surface{distances[lane], glm::vec3(0)};
    if (surface.distance < reach + moves.lengths[lane])
      surface = part.surfaceNearOwn(local.at(lane));
    distances[lane] = surface.distance;
    planes.normals.set(lane, surface.normal);
    planes.offsets[lane] = surface.distance - glm::dot(surface.normal, local.at(lane));
  }
  int nearLanes = 0;
  for (std::size_t lane = 0; lane < kPackSize; ++lane)
    nearLanes += distances[lane] < reach + moves.lengths[lane] ? 1 : 0;
  if (nearLanes == 0) return;
  block.near.push_back({index, static_cast<std::uint32_t>(block.planes.size())});
  if (part.mesh == nullptr) return;
  // Doubled, the arrays of all blocks would stay half empty.
  if (block.planes.size() == block.planes.capacity())
    block.planes.reserve(block.planes.size() * 9 / 8 + 2);
  block.planes.push_back(planes);
}

std::size_t SolidContacts::memoryBytes() const {
  std::size_t bytes = bytesHeld(parts_, blocks_, reactions_);
  for (const Block& block : blocks_) bytes += bytesHeld(block.near, block.planes, block.candidates);
  return bytes;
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
    if (!solid.canBePushed()) continue;
    Totals& totals = reactions_[k];
    const auto& sums = totals.sums;
    const auto unit = static_cast<float>(solid.spacing / kUnitsPerSpacing);
    const glm::vec3 move = glm::vec3(sums[0], sums[1], sums[2]) * (unit * solid.inverseMass);
    const glm::vec3 turn =
        solid.spinFrom(glm::vec3(sums[3], sums[4], sums[5]) * (unit * solid.spacing));
    solid.velocity += move / dt - totals.trialVelocity;
    if (kind != Reaction::kTrial) solid.particleKick += move / dt;
    solid.spin += turn / dt - totals.trialSpin;
    if (kind == Reaction::kKickAndMove) solid.yield(move, turn, dt);
    totals = kind == Reaction::kTrial ? Totals{{}, move / dt, turn / dt} : Totals{};
  }
  if (kind == Reaction::kKickAndMove) followSolids();
}

void SolidContacts::followSolids() {
  auto part = parts_.begin();
  for (const Solid& solid : solids_) {
    solid.forEachPart([&](const Shape& shape) {
      static_cast<Shape&>(*part) = shape;
      part++->axes = glm::mat3_cast(shape.orientation);
    });
  }
}

}  // namespace sphlab
