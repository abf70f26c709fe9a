// Sequential impulses (Catto 2005), between balls along a shape's edges and the other's surface.
#include "solids/collisions.h"

#include <algorithm>
#include <vector>

#include "core/vector.h"
#include "search/point_cloud.h"

namespace sphlab {
namespace {

struct Contact {
  Solid* own;
  Solid* other;  // Null for the tank.
  glm::vec3 point;
  Shape::Surface surface;  // Of the other.
  float pressed = 0;       // The impulse so far.
  glm::vec3 rubbed{0};
};

// The centers of balls, of the shape's radius, that line its edges.
template <class Visit>
void forEachProbe(const Shape& shape, const Visit& visit) {
  constexpr int kHalf = 3;
  const glm::ivec3 last = kHalf * glm::ivec3(glm::greaterThan(shape.halfSize, glm::vec3(0)));
  for (int z = -last.z; z <= last.z; ++z) {
    for (int y = -last.y; y <= last.y; ++y) {
      for (int x = -last.x; x <= last.x; ++x) {
        const glm::ivec3 inner(glm::lessThan(glm::abs(glm::ivec3(x, y, z)), last));
        if (inner.x + inner.y + inner.z > 1) continue;
        visit(shape.center +
              shape.orientation * (shape.halfSize * glm::vec3(x, y, z) / float{kHalf}));
      }
    }
  }
}

void findContacts(std::span<Solid> solids, const Box& tank, std::vector<Contact>& contacts) {
  for (Solid& own : solids) {
    if (!own.isBody()) continue;
    const float reach = 1.5F * own.spacing;
    const auto add = [&](Solid& probing, Solid* other, const glm::vec3& probe,
                         Shape::Surface surface) {
      surface.distance -= probing.radius;
      if (surface.distance < reach)
        contacts.push_back({&probing, other, probe - probing.radius * surface.normal, surface});
    };
    forEachProbe(own, [&](const glm::vec3& probe) {
      for (int axis = 0; axis < own.dimensions; ++axis) {
        const glm::vec3 inwards = glm::mat3(1)[axis];
        add(own, nullptr, probe, {probe[axis] - tank.min[axis], inwards});
        add(own, nullptr, probe, {tank.max[axis] - probe[axis], -inwards});
      }
    });
    const Box near = reachOf(own.bounds(), reach, own.dimensions);
    for (Solid& other : solids) {
      if ((other.isBody() && &other <= &own) || !near.touches(other.bounds())) continue;
      forEachProbe(
          own, [&](const glm::vec3& probe) { add(own, &other, probe, other.surfaceNear(probe)); });
      forEachProbe(
          other, [&](const glm::vec3& probe) { add(other, &own, probe, own.surfaceNear(probe)); });
    }
  }
}

glm::vec3 slipAt(const Contact& contact) {
  return contact.own->velocityAt(contact.point) -
         (contact.other != nullptr ? contact.other->velocityAt(contact.point) : glm::vec3(0));
}

// The slip along `direction` that a unit of impulse causes.
float mobilityAt(const Contact& contact, const glm::vec3& direction) {
  float mobility = 0;
  for (const Solid* solid : {contact.own, contact.other}) {
    if (solid == nullptr) continue;
    const glm::vec3 torque = glm::cross(contact.point - solid->center, direction);
    mobility += solid->inverseMass + glm::dot(torque, solid->spinFrom(torque));
  }
  return mobility;
}

void applyImpulse(const Contact& contact, glm::vec3 impulse) {
  for (Solid* solid : {contact.own, contact.other}) {
    if (solid == nullptr) continue;
    solid->velocity += solid->inverseMass * impulse;
    solid->spin += solid->spinFrom(glm::cross(contact.point - solid->center, impulse));
    impulse = -impulse;
  }
}

void resolve(Contact& contact, const TimeStep& step) {
  const auto& [gap, normal] = contact.surface;
  const float leastSpeed =
      gap > 0 ? -gap / step.dt : std::min(-0.2F * gap / step.dt, 0.2F * step.waveSpeed);
  const float press = std::max(-contact.pressed, (leastSpeed - glm::dot(slipAt(contact), normal)) /
                                                     mobilityAt(contact, normal));
  if (press == 0 && contact.pressed == 0) return;
  contact.pressed += press;
  applyImpulse(contact, press * normal);

  constexpr float kFriction = 0.4F;
  glm::vec3 slide = slipAt(contact);
  slide -= glm::dot(slide, normal) * normal;
  if (glm::length(slide) < 1e-6F * step.waveSpeed) return;
  const glm::vec3 rubbed =
      noLongerThan(kFriction * contact.pressed,
                   contact.rubbed - slide / mobilityAt(contact, glm::normalize(slide)));
  applyImpulse(contact, rubbed - contact.rubbed);
  contact.rubbed = rubbed;
}

}  // namespace

void resolveCollisions(std::span<Solid> solids, const Box& tank, const TimeStep& step) {
  thread_local std::vector<Contact> contacts;  // Only its memory is kept.
  contacts.clear();
  findContacts(solids, tank, contacts);
  for (int iteration = 0; iteration < 6; ++iteration) {
    for (Contact& contact : contacts) resolve(contact, step);
  }
}

}  // namespace sphlab
