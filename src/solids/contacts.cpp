#include "solids/contacts.h"

#include <algorithm>
#include <array>
#include <limits>

#include "core/contract.h"
#include "core/vector.h"
#include "solids/manifold.h"

namespace sphlab {
namespace {

// Far too little to see, yet more than the rounding of a position.
double slopOf(const Solid& body, const Shape& other) {
  return 5e-4F * std::min(body.trueShape().thickness(), other.thickness()) +
         2 * std::numeric_limits<float>::epsilon() * glm::length(body.center);
}

// False only if the shapes are farther apart than `reach`.
bool mayBeWithin(float reach, const Shape& first, const Shape& second) {
  return first.surfaceNear(second.center).distance < second.extent() + reach &&
         second.surfaceNear(first.center).distance < first.extent() + reach;
}

// If it bears the loads that it last did, as a body that slides over a floor does.
glm::vec3 likelyVelocity(const Solid& solid, float dt) {
  glm::vec3 velocity = solid.velocity;
  for (const Load& load : solid.loads) velocity += load.force * (solid.trueInverseMass * dt);
  return velocity;
}

}  // namespace

// It leaves room for a solid that a collision speeds up, or sets moving.
float reachWithin(const Solid& solid, float seconds) {
  const float extents = solid.canBePushed() ? 0.01F + 6 * seconds : 0;
  return 2 * solid.topSpeed() * seconds + extents * solid.trueShape().extent();
}

void findContacts(std::span<const Solid> solids, const Box& tank, float seconds, float dt,
                  std::vector<Contact>& contacts) {
  SPHLAB_EXPECT(solids.size() <= kMaxSolids);
  contacts.clear();
  std::array<float, kMaxSolids> reaches;
  std::array<float, kMaxSolids> ranges;  // From the center.
  for (std::size_t k = 0; k < solids.size(); ++k) {
    reaches[k] = reachWithin(solids[k], seconds);
    ranges[k] = reaches[k] + solids[k].extent();
  }

  for (std::size_t own = 0; own < solids.size(); ++own) {
    const Solid& body = solids[own];
    if (!body.isBody()) continue;
    const Shape shape = body.trueShape();
    const Convex convex(shape);
    const auto add = [&](std::size_t other, const glm::dvec3& otherCenter, const Manifold& manifold,
                         double reach, double slop) {
      for (const auto& [place, gap] : manifold.corners()) {
        if (gap > reach) continue;
        contacts.push_back({own, other, manifold.normal, place - convex.center,
                            place - gap * manifold.normal - otherCenter,
                            std::abs(gap) < slop ? 0 : gap});
      }
    };

    for (std::size_t k = 0; k < solids.size(); ++k) {
      const Solid& other = solids[k];
      const glm::vec3 offset = other.center - body.center;
      const float range = ranges[own] + ranges[k];
      if (glm::dot(offset, offset) > range * range || (other.isBody() && k <= own)) continue;
      const Shape otherShape = other.trueShape();
      const float reach = reaches[own] + reaches[k];
      if (!mayBeWithin(reach, shape, otherShape)) continue;
      const Approach approach{(likelyVelocity(body, dt) - likelyVelocity(other, dt)) * seconds,
                              reach, slopOf(body, otherShape)};
      add(k, other.center, manifoldOf(convex, Convex(otherShape), approach), reach, approach.slop);
    }

    for (int wall = 0; wall < 2 * body.dimensions; ++wall) {
      const glm::dvec3 point = toVector(wall % 2 == 0 ? tank.min : tank.max);
      const glm::dvec3 inwards = glm::dmat3(wall % 2 == 0 ? 1 : -1)[wall / 2];
      if (glm::dot(convex.center - point, inwards) > ranges[own]) continue;
      add(solids.size(), point, manifoldWithWall(convex, point, inwards), reaches[own],
          slopOf(body, shape));
    }
  }
}

}  // namespace sphlab
