#include "sph/grid/gap_filling.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <unordered_set>

#include "core/vector.h"
#include "search/neighbor_search.h"
#include "sph/boundary/containment.h"
#include "sph/grid/body_patches.h"

namespace sphlab {
namespace {

using Patch = GridFields::Patch;

// In spacings. Two particles on either side of a solid are further apart.
constexpr float kLongestHop = 1.9F;

std::vector<std::size_t> particlesNear(const Solid& solid, const State& state,
                                       const SolidContacts& contacts) {
  std::vector<std::size_t> near;
  for (std::size_t pack = 0; pack < state.particles.packCount(); ++pack) {
    bool isNear = false;
    contacts.forEachNear(pack, [&](const SolidContacts::Part& part, const auto*) {
      isNear |= part.solid == &solid;
    });
    const std::size_t end = std::min(state.particles.count(), (pack + 1) * kPackSize);
    for (std::size_t i = pack * kPackSize; isNear && i < end; ++i) near.push_back(i);
  }
  return near;
}

struct Gap {
  std::vector<Point> places;
  std::size_t mouth = 0;  // A particle from which the first is reached.
};

// The places that are empty, and that the `near` particles could reach.
Gap gapAmong(std::span<const Point> places, std::span<const std::size_t> near, const State& state) {
  constexpr float kLeastRoom = 0.8F;  // In spacings.
  std::vector<Point> points;
  for (const std::size_t i : near) points.push_back(state.particles.position[i]);
  points.insert(points.end(), places.begin(), places.end());
  std::vector<bool> isTaken(near.size(), true);
  isTaken.resize(points.size());
  NeighborSearch search;
  search.update({points, state.dimensions, kLongestHop * state.spacing}, {});

  Gap gap;
  // There and back, since each place leads to those beside it.
  for (std::size_t k = 0; k < 2 * places.size(); ++k) {
    const std::size_t place = near.size() + std::min(k, 2 * places.size() - 1 - k);
    std::pair nearest(HUGE_VALF, std::uint32_t{0});
    for (const std::uint32_t other : search.lists()[place]) {
      if (isTaken[other])
        nearest = std::min(
            nearest, {glm::distance(toVector(points[place]), toVector(points[other])), other});
    }
    if (isTaken[place] || nearest.first == HUGE_VALF || nearest.first < kLeastRoom * state.spacing)
      continue;
    isTaken[place] = true;
    if (gap.places.empty()) gap.mouth = near[nearest.second];
    gap.places.push_back(points[place]);
  }
  return gap;
}

// Climbs from neighbor to neighbor, so it stays in the same body of water. Returns particles from
// its top, the highest last, if that is about as high as `surface`.
std::vector<std::pair<float, std::size_t>> climbFrom(const Gap& gap, const glm::vec3& surface,
                                                     const State& state,
                                                     const NeighborPacks& neighbors) {
  const glm::vec3 up = -glm::normalize(state.conditions.gravity);
  const auto positionOf = [&](std::size_t i) { return toVector(state.particles.position[i]); };
  const auto entryOf = [&](std::size_t i) {
    return std::pair(glm::dot(positionOf(i) - surface, up), i);
  };
  std::priority_queue<std::pair<float, std::size_t>> ahead;
  ahead.push(entryOf(gap.mouth));
  std::unordered_set<std::size_t> reached{gap.mouth};
  std::vector<std::pair<float, std::size_t>> top;
  while (!ahead.empty() && top.size() < 3 * gap.places.size() + 16 && reached.size() < 20'000) {
    const std::size_t i = ahead.top().second;
    if (ahead.top().first > -3 * state.spacing) top.push_back(ahead.top());
    ahead.pop();
    neighbors.forEachOf(i, [&](std::size_t other) {
      if (glm::distance(positionOf(i), positionOf(other)) < kLongestHop * state.spacing &&
          reached.insert(other).second)
        ahead.push(entryOf(other));
    });
  }
  std::ranges::sort(top);
  return top;
}

void fillUnder(std::span<const Patch> patches, State& state, const Scratch& scratch) {
  const Solid& solid = state.solids[patches.front().solid];
  const glm::vec3 gravity = state.conditions.gravity;
  const float density = densityAround(patches);
  std::vector<Point> places;
  glm::vec3 surface(0);
  for (const Patch& patch : patches) {
    if (!patch.isOverEmptyGap || glm::dot(solid.velocityAt(patch.point), patch.normal) > 0)
      continue;
    const glm::vec3 place = patch.point + 0.46F * state.spacing * patch.normal;
    if (patch.pressure[kHydrostatic] <= 0 || !isFreePlace(state, place)) continue;
    places.push_back(toPoint(place));
    surface +=
        place - gravity * patch.pressure[kHydrostatic] / (density * glm::dot(gravity, gravity));
  }
  if (places.empty()) return;
  surface /= static_cast<float>(places.size());
  const Gap gap = gapAmong(places, particlesNear(solid, state, scratch.contacts), state);
  if (gap.places.empty()) return;

  auto donors = climbFrom(gap, surface, state, scratch.neighbors);
  // Another liquid that lies on top must stay there.
  std::erase_if(donors, [&](const auto& donor) {
    return state.particles.liquid[donor.second] != state.particles.liquid[gap.mouth];
  });
  for (std::size_t k = 0; k < gap.places.size() && !donors.empty(); ++k, donors.pop_back()) {
    const std::size_t i = donors.back().second;
    state.particles.position[i] = gap.places[k];
    state.particles.velocity[i] = {};
    state.particles.lift[i] = toPoint(-gravity);
  }
}

}  // namespace

void fillGaps(State& state, Scratch& scratch) {
  forEachSolidOf(scratch.grid.patches,
                 [&](std::span<const Patch> patches) { fillUnder(patches, state, scratch); });
}

}  // namespace sphlab
