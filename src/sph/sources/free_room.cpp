#include "sph/sources/free_room.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "sph/boundary/containment.h"

namespace sphlab {
namespace {

constexpr double kAirShare = 0.05;

// A tank is under 2^20 spacings long.
std::int64_t keyOfSite(const glm::ivec3& site) {
  constexpr std::int64_t kRow = 1 << 21;
  return site.x + kRow * (site.y + kRow * site.z);
}

}  // namespace

double roomInTank(State& state) {
  constexpr std::uint64_t kFramesValid = 15;
  Exchange& exchange = state.exchange;
  if (state.time.frames >= exchange.capacityExpires) {
    const std::vector<Shape> shapes(state.solids.begin(), state.solids.end());
    const double volume = (1 - kAirShare) * freeVolume(state.tank, state.dimensions, shapes);
    exchange.capacity =
        std::min<double>(volume / std::pow(state.spacing, state.dimensions), kMaxParticles);
    exchange.capacityExpires = state.time.frames + kFramesValid;
  }
  return exchange.capacity -
         static_cast<double>(state.particles.count() + exchange.arrivals.size());
}

// A flood fill over a lattice of one spacing. It goes upward first, where the air usually is.
double roomAround(const glm::vec3& start, double enough, const State& state,
                  ParticleSearch& search) {
  if (state.solids.empty()) return HUGE_VAL;
  const auto placeOf = [&](const glm::vec3& site) { return start + site * state.spacing; };
  std::unordered_set<std::int64_t> reached{0};
  std::vector<glm::ivec3> ahead{glm::ivec3(0)};
  double room = 0;
  while (!ahead.empty() && room < enough) {
    const glm::ivec3 site = ahead.back();
    ahead.pop_back();
    // Within water, every place has a particle nearer than this.
    const bool isAir = search.particlesNear(placeOf(site), 0.88F * state.spacing).empty();
    room += (isAir ? 1 : 0) - kAirShare;
    for (int k = 0; k < 27; ++k) {
      const glm::ivec3 next = site + glm::ivec3(k % 3, k / 9, k / 3 % 3) - 1;
      if ((state.dimensions == 2 && next.z != 0) || reached.contains(keyOfSite(next)) ||
          !isFreePlace(state, placeOf(next)) ||
          !isFreePlace(state, placeOf(glm::vec3(site + next) / 2.0F)))
        continue;
      reached.insert(keyOfSite(next));
      ahead.push_back(next);
    }
  }
  return room < enough ? room : HUGE_VAL;
}

}  // namespace sphlab
