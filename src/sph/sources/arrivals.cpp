#include "sph/sources/arrivals.h"

#include <algorithm>
#include <cmath>

#include "core/vector.h"
#include "search/neighbor_search.h"
#include "sph/boundary/containment.h"

namespace sphlab {
namespace {

// Distances to the nearest particle, in spacings. Water at rest has gaps of 0.6 to 0.85.
constexpr float kAmpleGap = 0.75F;
constexpr float kLeastGap = 0.5F;
// Over the rest density. Water that is denser than this has yet to make way for the last ones.
constexpr float kCrowdedDensity = 1.15F;
// A crowd that lasts for more steps than this is a blockage, and the water due is forgotten.
constexpr int kMostRefusals = 12;

float gapAt(const glm::vec3& place, std::span<const glm::vec3> others, float spacing) {
  float gap = kAmpleGap;
  for (const glm::vec3& other : others) gap = std::min(gap, glm::distance(place, other) / spacing);
  return gap;
}

float densityAt(const glm::vec3& place, std::span<const glm::vec3> others, const State& state) {
  const auto cubed = [](float x) { return x > 0 ? x * x * x : 0; };
  float sum = 0;
  for (const glm::vec3& other : others) {
    const float q = glm::distance(place, other) / state.radius();
    sum += 2 * cubed(1 - q) - 8 * cubed(0.5F - q);
  }
  return sum * cubicSplineScale(state.dimensions);
}

// Walks away from the others, for up to a spacing, in moves too short to cross a solid.
glm::vec3 gapNear(glm::vec3 place, std::span<const glm::vec3> others, const State& state) {
  float gap = gapAt(place, others, state.spacing);
  for (const float length : {0.35F, 0.3F, 0.2F, 0.1F, 0.05F}) {
    const glm::vec3 start = place;
    for (int k = 0; k < (state.dimensions == 2 ? 9 : 27) && gap < kAmpleGap; ++k) {
      const glm::vec3 direction(k % 3 - 1, k / 3 % 3 - 1, (k / 9 + 1) % 3 - 1);
      const glm::vec3 next = start + noLongerThan(1, direction) * length * state.spacing;
      const float nextGap = gapAt(next, others, state.spacing);
      if (nextGap <= gap || !isFreePlace(state, next)) continue;
      place = next;
      gap = nextGap;
    }
  }
  return place;
}

}  // namespace

std::vector<NewParticle> findRoomForArrivals(State& state) {
  const std::vector<Arrival>& wanted = state.exchange.arrivals;
  if (wanted.empty()) return {};
  std::vector<Point> points;
  for (const std::uint32_t i : state.exchange.bystanders)
    points.push_back(state.particles.position[i]);
  std::vector<bool> isThere(points.size(), true);
  for (const NewParticle& arrival : wanted) points.push_back(arrival.position);
  NeighborSearch search;
  search.build({points, state.dimensions, state.spacing}, {});

  std::vector<NewParticle> admitted;
  std::vector<std::uint32_t> near;
  std::vector<glm::vec3> others;
  for (Arrival arrival : wanted) {
    const auto found = search.query(arrival.position, kBystanderReach * state.spacing);
    near.assign(found.begin(), found.end());
    std::ranges::sort(near);  // The density's bits depend on the order.
    others.clear();
    for (const std::uint32_t i : near) {
      if (i < isThere.size() && isThere[i]) others.push_back(toVector(points[i]));
    }
    const glm::vec3 place = gapNear(toVector(arrival.position), others, state);
    const bool fits = gapAt(place, others, state.spacing) >= kLeastGap &&
                      densityAt(place, others, state) < kCrowdedDensity;
    points[isThere.size()] = toPoint(place);
    isThere.push_back(fits);
    if (fits) {
      admitted.push_back({toPoint(place), arrival.velocity, arrival.dye, arrival.liquid});
    } else if (++arrival.refusals < kMostRefusals) {
      state.exchange.refused.push_back(arrival);
    }
  }
  return admitted;
}

}  // namespace sphlab
