#include "sph/forces/crowding.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "core/vector.h"

namespace sphlab {
namespace {

// For two particles at one spot: some direction, and its opposite with the two swapped.
glm::vec3 directionBetween(std::size_t particle, std::size_t other, int dimensions) {
  const auto bits = static_cast<std::uint32_t>(particle + other) * 2654435761U;
  const auto component = [&](unsigned byte) {
    return static_cast<float>(bits >> (8 * byte) & 255U) - 127.5F;
  };
  const glm::vec3 direction(component(1), component(2), dimensions == 3 ? component(3) : 0);
  return glm::normalize(particle < other ? direction : -direction);
}

}  // namespace

glm::vec3 crowdingNudge(const State& state, const Scratch& scratch, std::size_t particle,
                        float dt) {
  constexpr float kPartingShare = 0.03F;  // Of the overlap, each step.
  const float crowded = kCrowdedSpacings * state.spacing;

  glm::vec3 nudge(0);
  float contacts = 0;
  // Near its center the gradient falls off as 1 - 1.5 distance / radius, so it tells who is close.
  const auto steep = static_cast<std::uint16_t>(
      kSteepestGradient * (0.99F - 1.5F * kCrowdedSpacings / kRadiusInSpacings));
  scratch.neighbors.forEachEntryOf(particle, [&](std::size_t other, std::size_t entry) {
    if (scratch.pairGradient[entry] < steep) return;
    const glm::vec3 offset =
        toVector(state.particles.position[particle]) - toVector(state.particles.position[other]);
    if (glm::dot(offset, offset) >= crowded * crowded) return;

    const float distance = glm::length(offset);
    const glm::vec3 away = distance > 1e-4F * crowded
                               ? offset / distance
                               : directionBetween(particle, other, state.dimensions);
    const glm::vec3 velocity =
        toVector(state.particles.velocity[particle]) - toVector(state.particles.velocity[other]);
    const float shortfall = kPartingShare * (crowded - distance) - glm::dot(velocity, away) * dt;
    nudge += std::max(shortfall, 0.0F) * away;
    ++contacts;
  });

  // Each of a pair moves a quarter of the way. With more contacts than four, their sum would
  // overshoot.
  return nudge / std::max(4.0F, contacts);
}

}  // namespace sphlab
