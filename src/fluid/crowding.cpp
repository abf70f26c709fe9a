#include "fluid/crowding.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "fluid/vector.h"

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

glm::vec3 crowdingNudge(const Fluid& fluid, std::size_t particle, float dt) {
  constexpr float kPartingShare = 0.03F;  // Of the overlap, each step.
  const float crowded = kCrowdedSpacings * fluid.spacing;
  const Range stretch = fluid.neighbors.entriesOf(particle / kPackSize);

  glm::vec3 nudge(0);
  float contacts = 0;
  for (std::size_t entry = stretch.begin + particle % kPackSize; entry < stretch.end;
       entry += kPackSize) {
    const std::size_t other = fluid.neighbors.entries()[entry] / NeighborPacks::kEntryScale;
    const glm::vec3 offset = toVector(fluid.position[particle]) - toVector(fluid.position[other]);
    if (glm::dot(offset, offset) >= crowded * crowded) continue;

    const float distance = glm::length(offset);
    const glm::vec3 away = distance > 1e-4F * crowded
                               ? offset / distance
                               : directionBetween(particle, other, fluid.dimensions);
    const glm::vec3 velocity = toVector(fluid.velocity[particle]) - toVector(fluid.velocity[other]);
    const float shortfall = kPartingShare * (crowded - distance) - glm::dot(velocity, away) * dt;
    nudge += std::max(shortfall, 0.0F) * away;
    ++contacts;
  }

  // Each of a pair takes a quarter at a time. Only a heap needs less.
  return nudge / std::max(4.0F, contacts);
}

}  // namespace sphlab
