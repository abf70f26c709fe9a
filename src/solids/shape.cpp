#include "solids/shape.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <numbers>

#include "core/constants.h"
#include "core/vector.h"
#include "solids/mesh/distance_field.h"
#include "solids/mesh/mesh.h"

namespace sphlab {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

// With the pose of `whole`.
Shape withParts(Shape whole, Assembly assembly) {
  whole.halfSize = glm::vec3(0);
  whole.radius = 0;
  for (const Shape& part : assembly.parts) {
    const Box box = part.bounds();
    whole.halfSize = glm::max(whole.halfSize, glm::max(toVector(box.max), -toVector(box.min)));
  }
  if (whole.dimensions == 2) whole.halfSize.z = 0;
  whole.assembly = std::make_shared<const Assembly>(std::move(assembly));
  return whole;
}

Shape::Surface surfaceOfNearestPart(const Assembly& assembly, const glm::vec3& point,
                                    float exactWithin) {
  Shape::Surface nearest{HUGE_VALF, {}};
  for (const Shape& part : assembly.parts) {
    if (glm::distance(point, part.center) - part.extent() > nearest.distance) continue;
    const Shape::Surface surface = part.surfaceNear(point, exactWithin);
    if (surface.distance < nearest.distance) nearest = surface;
  }
  return nearest;
}

[[gnu::noinline]] Shape::Surface surfaceOfComplex(const Shape& shape, const glm::vec3& local,
                                                  float exactWithin) {
  if (shape.field != nullptr) return shape.field->surfaceNear(local, shape.scale);
  if (shape.mesh == nullptr) return surfaceOfNearestPart(*shape.assembly, local, exactWithin);
  const float exact = std::max(exactWithin, shape.radius + 0.02F * shape.extent());
  const Shape::Surface surface =
      shape.mesh->surfaceNear(local / shape.scale, shape.radius / shape.scale, exact / shape.scale);
  return {surface.distance * shape.scale, surface.normal};
}

float sumOverParts(const Assembly& assembly, float (Shape::*valueOf)() const) {
  float sum = 0;
  for (const Shape& part : assembly.parts) sum += (part.*valueOf)();
  return sum;
}

}  // namespace

Shape Shape::capsule(int dimensions, const glm::vec3& from, const glm::vec3& to, float radius) {
  const glm::vec3 along = to - from;
  const glm::vec3 angles(0, -std::atan2(along.z, std::hypot(along.x, along.y)), 0);
  return {dimensions,
          (from + to) / 2.0F,
          glm::angleAxis(std::atan2(along.y, along.x), glm::vec3(0, 0, 1)) * glm::quat(angles),
          {glm::length(along) / 2, 0, 0},
          radius};
}

Shape Shape::ofMesh(std::shared_ptr<const Mesh> mesh, const glm::vec3& origin,
                    const glm::quat& orientation, float scale) {
  const int dimensions = mesh->dimensions();
  const glm::dvec3 center =
      glm::dvec3(origin) - glm::dquat(orientation) * (double{scale} * mesh->origin());
  const Shape part{dimensions, glm::vec3(0), orientation, scale * mesh->halfSize(),
                   0,          mesh.get(),   scale};
  return withParts({dimensions, center}, {{part}, {std::move(mesh)}});
}

Shape Shape::joined(std::span<const Shape> shapes, const glm::vec3& center) {
  Assembly all;
  for (const Shape& shape : shapes) {
    shape.forEachPart([&](const Shape& part) { all.parts.emplace_back(part).center -= center; });
    if (shape.assembly) all.owned.push_back(shape.assembly);
  }
  return withParts({shapes[0].dimensions, center}, std::move(all));
}

// Unless flattened, GCC leaves glm's functions as calls, which take half the time.
[[gnu::flatten]] Shape::Surface Shape::surfaceNear(const glm::vec3& point,
                                                   float exactWithin) const {
  const Surface own = surfaceNearOwn(glm::conjugate(orientation) * (point - center), exactWithin);
  return {own.distance, orientation * own.normal};
}

[[gnu::flatten]] Shape::Surface Shape::surfaceNearOwn(const glm::vec3& local,
                                                      float exactWithin) const {
  if (mesh != nullptr || assembly) return surfaceOfComplex(*this, local, exactWithin);
  const glm::vec3 outside = local - glm::clamp(local, -halfSize, halfSize);
  if (const float length = glm::length(outside); length > 0) {
    return {length - radius, outside / length};
  }
  const glm::vec3 depth = halfSize - glm::abs(local);
  int nearest = 0;
  for (int axis = 1; axis < dimensions; ++axis)
    nearest = depth[axis] < depth[nearest] ? axis : nearest;
  glm::vec3 normal(0);
  normal[nearest] = std::copysign(1.0F, local[nearest]);
  return {-depth[nearest] - radius, normal};
}

[[gnu::flatten]] bool Shape::isNearer(const glm::vec3& point, float distance) const {
  const glm::vec3 offset = point - center;
  const float reach = 1.01F * (extent() + distance);
  return glm::dot(offset, offset) < reach * reach && surfaceNear(point).distance < distance;
}

float Shape::distanceTo(const glm::vec3& from, const glm::vec3& to) const {
  float least = HUGE_VALF;
  if (assembly) {
    forEachPart([&](const Shape& part) { least = std::min(least, part.distanceTo(from, to)); });
    return least;
  }
  if (mesh != nullptr) {
    // Each step skips the stretch in which the distance cannot fall below the least so far.
    const float length = glm::distance(from, to) + 1e-30F;
    least = surfaceNear(to).distance;
    for (float share = 0; share < 1;) {
      const float distance = surfaceNear(glm::mix(from, to, share)).distance;
      least = std::min(least, distance);
      share += std::max((distance - least) / length, 1.0F / 32);
    }
    return least;
  }
  // A rounded box is convex, so the distance along a line has one minimum, which bisection finds.
  glm::vec3 low = from;
  glm::vec3 high = to;
  for (int halving = 0; halving < 24; ++halving) {
    const glm::vec3 middle = (low + high) / 2.0F;
    (glm::dot(surfaceNear(middle).normal, to - from) < 0 ? low : high) = middle;
  }
  return surfaceNear(low).distance;
}

Box Shape::bounds() const {
  if (assembly) {
    Box all{toPoint(glm::vec3(HUGE_VALF)), toPoint(glm::vec3(-HUGE_VALF))};
    forEachPart([&](const Shape& part) { all = all.joinedWith(part.bounds()); });
    return all;
  }
  const glm::mat3 axes = glm::mat3_cast(orientation);
  glm::vec3 reach(radius);
  for (int axis = 0; axis < 3; ++axis) reach += glm::abs(axes[axis]) * halfSize[axis];
  return {toPoint(center - reach), toPoint(center + reach)};
}

float Shape::thickness() const {
  if (assembly) return std::ranges::min(assembly->parts, {}, &Shape::thickness).thickness();
  if (mesh != nullptr) return 2 * std::max(radius, volume() / area());
  return 2 * (radius + std::min({halfSize.x, halfSize.y, halfSize[dimensions - 1]}));
}

float Shape::volume() const {
  if (assembly) return sumOverParts(*assembly, &Shape::volume);
  if (mesh != nullptr)
    return static_cast<float>(mesh->moments().volume * std::pow(scale, dimensions));
  const glm::vec3 size = 2.0F * halfSize;
  if (dimensions == 2) return size.x * (size.y + 2 * radius) + kPi * radius * radius;
  return size.x * size.y * size.z + kPi * radius * radius * (size.x + radius * 4 / 3);
}

float Shape::area() const {
  if (assembly) return sumOverParts(*assembly, &Shape::area);
  if (mesh != nullptr) return mesh->area() * scale * (dimensions == 2 ? 1 : scale);
  const glm::vec3 size = 2.0F * halfSize;
  if (dimensions == 2) return 2 * (size.x + size.y + kPi * radius);
  return 2 * (size.x * size.y + size.y * size.z + size.z * size.x +
              kPi * radius * (size.x + 2 * radius));
}

Shape Shape::thickenedFor(float spacing) const {
  if (assembly) {
    Assembly grown = *assembly;
    for (Shape& part : grown.parts) part = part.thickenedFor(spacing);
    return withParts(*this, std::move(grown));
  }
  const float least = (kRadiusInSpacings / 2 - kWallMargin) * spacing;
  Shape thick = *this;
  if (radius > 0 || mesh != nullptr) {
    thick.radius = std::max(radius, least);
  } else {
    for (int axis = 0; axis < dimensions; ++axis)
      thick.halfSize[axis] = std::max(halfSize[axis], least);
  }
  return thick;
}

Shape Shape::sampledFor(float spacing) const {
  if (!assembly) return *this;
  Assembly sampled = *assembly;
  for (Shape& part : sampled.parts) {
    if (part.mesh == nullptr) continue;
    auto samples = part.mesh->fieldFor(spacing / part.scale, part.radius / part.scale);
    part.field = samples.get();
    sampled.owned.push_back(std::move(samples));
  }
  return withParts(*this, std::move(sampled));
}

double freeVolume(const Box& tank, int dimensions, std::span<const Shape> shapes) {
  constexpr int kSamples = 4096;
  const glm::ivec3 counts = dimensions == 2 ? glm::ivec3(64, 64, 1) : glm::ivec3(16);
  glm::vec3 pitch = (toVector(tank.max) - toVector(tank.min)) / glm::vec3(counts);
  if (dimensions == 2) pitch.z = 1;
  const glm::vec3 first =
      toVector(tank.min) + pitch * glm::vec3(0.5, 0.5, dimensions == 2 ? 0 : 0.5);

  std::bitset<kSamples> covered;
  for (const Shape& shape : shapes) {
    const auto sampleAt = [&](const Point& point) {
      return glm::ivec3(
          glm::clamp((toVector(point) - first) / pitch, glm::vec3(0), glm::vec3(counts - 1)));
    };
    const glm::ivec3 low = sampleAt(shape.bounds().min);
    const glm::ivec3 size = sampleAt(shape.bounds().max) - low + 1;
    for (int k = 0; k < size.x * size.y * size.z; ++k) {
      const glm::ivec3 sample =
          low + glm::ivec3(k % size.x, k / size.x % size.y, k / size.x / size.y);
      if (shape.isNearer(first + pitch * glm::vec3(sample), 0))
        covered.set(sample.x + counts.x * (sample.y + counts.y * sample.z));
    }
  }
  return static_cast<double>(kSamples - covered.count()) * pitch.x * pitch.y * pitch.z;
}

}  // namespace sphlab
