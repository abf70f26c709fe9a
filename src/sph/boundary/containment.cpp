#include "sph/boundary/containment.h"

#include <algorithm>
#include <optional>

#include "core/vector.h"

namespace sphlab {
namespace {

using Part = SolidContacts::Part;
using Planes = SolidContacts::Planes;

// Whether a solid that stands still lies between the two. One that holds the first does not count.
bool isWallBetween(const State& state, const glm::vec3& from, const glm::vec3& to) {
  const float length = glm::distance(from, to);
  return std::ranges::any_of(state.solids, [&](const Solid& solid) {
    if (solid.isBody() || solid.topSpeed() > 0) return false;
    for (float along = 0; along < length;) {
      const float room = solid.surfaceNear(glm::mix(from, to, along / length)).distance;
      if (room < 0) return along > 0;
      along += room + state.spacing / 2;
    }
    return false;
  });
}

// Looks along the axes and diagonals, ever further, for a free place that `suits`.
std::optional<glm::vec3> findPlace(const State& state, const glm::vec3& start, const auto& suits) {
  const float farthest = glm::distance(toVector(state.tank.min), toVector(state.tank.max));
  for (int ring = 0;; ++ring) {
    const float distance = 0.5F * state.spacing * std::pow(1.2F, static_cast<float>(ring));
    if (distance > farthest) return std::nullopt;
    for (int k = 0; k < (state.dimensions == 2 ? 9 : 27); ++k) {
      const glm::vec3 direction(k % 3 - 1, k / 3 % 3 - 1, (k / 9 + 1) % 3 - 1);
      const glm::vec3 place = withinTank(state, start + noLongerThan(1, direction) * distance);
      if (isFreePlace(state, place) && suits(place)) return place;
    }
  }
}

// On the side of all walls where the particle `was`, if they leave any room there. If solids fill
// the tank, it stays.
glm::vec3 freePlaceNear(const State& state, const glm::vec3& start, const glm::vec3& was) {
  const auto isOnItsSide = [&](const glm::vec3& place) {
    return !isWallBetween(state, was, place);
  };
  if (const auto place = findPlace(state, start, isOnItsSide)) return *place;
  return findPlace(state, start, [](const glm::vec3&) { return true; }).value_or(start);
}

// The part's surface where a particle's way first comes within `margin` of it, with the distance
// measured from the way's end.
Shape::Surface firstContact(const Shape& part, const glm::vec3& from, const glm::vec3& to,
                            float margin) {
  const glm::vec3 way = to - from;
  const Shape::Surface atEnd = part.surfaceNear(to);
  if (glm::dot(way, way) < margin * margin || atEnd.distance > margin + glm::length(way))
    return atEnd;
  const bool isConvex = part.mesh == nullptr;
  float share = 0;
  for (int iteration = 0; iteration < (isConvex ? 8 : 256) && share < 1; ++iteration) {
    const auto [distance, normal] = part.surfaceNear(from + share * way);
    const float approach = -glm::dot(way, normal);
    const float distanceAtEnd = distance - (1 - share) * approach;
    const bool passes = approach <= 0 || distanceAtEnd >= margin / 2;
    if (passes && isConvex) break;
    if (!passes && distance < margin) return {distanceAtEnd, normal};
    // Newton's method never steps past a convex shape. Any other may be ahead on any side.
    share += isConvex ? (distance - margin / 2) / approach
                      : std::max(distance - margin / 2, margin / 2) / glm::length(way);
  }
  return atEnd;
}

// Each side of a wedge pushes a particle toward the other, so neither stops one that sinks in.
class Wedge {
 public:
  void meet(const glm::vec3& normal) {
    if (glm::dot(normal, lastNormal_) < -0.3F) wayOut_ = normal + lastNormal_;
    lastNormal_ = normal;
  }

  // What of a move leads further in. Nothing, unless two sides have been met.
  glm::vec3 inwardPartOf(const glm::vec3& move) const {
    const float square = glm::dot(wayOut_, wayOut_);
    return square > 1e-4F ? std::min(glm::dot(move, wayOut_), 0.0F) / square * wayOut_
                          : glm::vec3(0);
  }

 private:
  glm::vec3 lastNormal_{0};
  glm::vec3 wayOut_{0};
};

void keepOut(State& state, Scratch& scratch, std::size_t particle, float dt) {
  const std::size_t pack = particle / kPackSize;
  const float margin = kWallMargin * state.spacing;
  glm::vec3 position = toVector(state.particles.position[particle]);
  glm::vec3 velocity = toVector(state.particles.velocity[particle]);
  const glm::vec3 start = toVector(scratch.stepStart[particle]);
  const Solid* touched = nullptr;
  Wedge wedge;
  // In a corner of an assembly, the way out of one wall may lead through the next.
  for (int round = 0, rounds = 1; round < rounds; ++round) {
    scratch.contacts.forEachNear(pack, [&](const Part& part, const Planes*) {
      const Solid& solid = *part.solid;
      const auto [distance, normal] =
          firstContact(part, start + dt * solid.velocityAt(start), position, margin);
      const float depth = margin - distance;
      if (depth <= 0) return;
      touched = &solid;
      wedge.meet(normal);
      if (solid.assembly && depth > margin / 8) rounds = std::min(round + 2, 6);
      position += depth * normal;
      const float approach = glm::dot(solid.velocityAt(position) - velocity, normal);
      if (approach <= 0) return;
      const glm::vec3 move = approach * dt / (1 + solid.massRatio) * normal;
      velocity += move / dt;
      if (solid.canBePushed())
        scratch.contacts.addReaction(solid, move, glm::cross(position - solid.center, move));
    });
  }
  if (touched == nullptr) return;

  if (const glm::vec3 back = withinTank(state, position) - position; back != glm::vec3(0))
    wedge.meet(glm::normalize(back));
  const glm::vec3 carried = touched->velocityAt(start);
  position = withinTank(state, position - wedge.inwardPartOf(position - start - dt * carried));
  velocity -= wedge.inwardPartOf(velocity - carried);
  const auto holdsIt = [&](const Shape& shape) {
    return shape.isNearer(position, 0.1F * state.spacing);
  };
  bool squeezed = false;
  scratch.contacts.forEachNear(pack,
                               [&](const Part& part, const Planes*) { squeezed |= holdsIt(part); });
  // After a long way, it may have come to solids that were not near.
  if (glm::distance(position, toVector(state.particles.position[particle])) > state.spacing / 2) {
    squeezed = std::ranges::any_of(state.solids, holdsIt);
  }
  state.particles.position[particle] =
      toPoint(squeezed ? freePlaceNear(state, position, start) : position);
  state.particles.velocity[particle] = toPoint(velocity);
}

// For each particle of the pack: above 0 if it may have come too near a solid in its last move.
SolidContacts::Pack::Values suspectsIn(std::size_t pack, const State& state,
                                       const Scratch& scratch) {
  const float margin = kWallMargin * state.spacing;
  const SolidContacts::Moves moves(state.cloud().points, scratch.stepStart, pack);
  SolidContacts::Pack::Values suspects{};
  scratch.contacts.forEachNear(pack, [&](const Part& part, const Planes* planes) {
    const SolidContacts::Pack local = moves.ends.mapped(glm::transpose(part.axes), part.center);
    SolidContacts::Pack::Values distances = local.distancesTo(part);
    // Another wall of a mesh may have come nearer than the plane, by up to twice the way.
    for (std::size_t lane = 0; lane < kPackSize && planes != nullptr; ++lane) {
      distances[lane] = glm::dot(planes->normals.at(lane), local.at(lane)) + planes->offsets[lane] -
                        2 * (moves.lengths[lane] + part.travel) - margin / 4;
    }
    const float travel = part.travel;
#pragma omp simd
    for (std::size_t lane = 0; lane < kPackSize; ++lane) {
      const float way = moves.lengths[lane] + travel;
      suspects[lane] += distances[lane] < (way < margin ? margin : margin + way) ? 1.0F : 0.0F;
    }
  });
  return suspects;
}

}  // namespace

void keepOutOfSolids(State& state, Scratch& scratch, float dt) {
  if (state.solids.empty()) return;
  parallelFor(state.particles.packCount(), kPacksPerBlock, [&](Range packs, int) {
    for (std::size_t pack = packs.begin; pack < packs.end; ++pack) {
      if (!scratch.contacts.anyNear(pack)) continue;
      const std::size_t end = std::min(state.particles.count(), (pack + 1) * kPackSize);
      const auto suspects = suspectsIn(pack, state, scratch);
      for (std::size_t i = pack * kPackSize; i < end; ++i) {
        if (suspects[i % kPackSize] > 0) keepOut(state, scratch, i, dt);
      }
    }
  });
  scratch.contacts.applyReactions(dt, SolidContacts::Reaction::kKick);
}

glm::vec3 withinTank(const State& state, glm::vec3 place) {
  const float margin = kWallMargin * state.spacing;
  for (int axis = 0; axis < state.dimensions; ++axis) {
    place[axis] =
        std::clamp(place[axis], state.tank.min[axis] + margin, state.tank.max[axis] - margin);
  }
  return place;
}

bool isFreePlace(const State& state, const glm::vec3& place) {
  return withinTank(state, place) == place &&
         std::ranges::none_of(state.solids, [&](const Solid& solid) {
           return solid.isNearer(place, kWallMargin * state.spacing);
         });
}

}  // namespace sphlab
