#include "solids/shape.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <numbers>

#include "core/constants.h"
#include "core/vector.h"

namespace sphlab {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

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

Shape::Surface Shape::surfaceNear(const glm::vec3& point) const {
  const glm::vec3 local = glm::conjugate(orientation) * (point - center);
  const glm::vec3 outside = local - glm::clamp(local, -halfSize, halfSize);
  if (const float length = glm::length(outside); length > 0) {
    return {length - radius, orientation * (outside / length)};
  }
  const glm::vec3 depth = halfSize - glm::abs(local);
  int nearest = 0;
  for (int axis = 1; axis < dimensions; ++axis)
    nearest = depth[axis] < depth[nearest] ? axis : nearest;
  glm::vec3 normal(0);
  normal[nearest] = std::copysign(1.0F, local[nearest]);
  return {-depth[nearest] - radius, orientation * normal};
}

// The shape is convex, so the distance along a line has one minimum, which bisection finds.
float Shape::distanceTo(const glm::vec3& from, const glm::vec3& to) const {
  glm::vec3 low = from;
  glm::vec3 high = to;
  for (int halving = 0; halving < 24; ++halving) {
    const glm::vec3 middle = (low + high) / 2.0F;
    (glm::dot(surfaceNear(middle).normal, to - from) < 0 ? low : high) = middle;
  }
  return surfaceNear(low).distance;
}

Box Shape::bounds() const {
  const glm::mat3 axes = glm::mat3_cast(orientation);
  glm::vec3 reach(radius);
  for (int axis = 0; axis < 3; ++axis) reach += glm::abs(axes[axis]) * halfSize[axis];
  return {toPoint(center - reach), toPoint(center + reach)};
}

float Shape::thickness() const {
  return 2 * (radius + std::min({halfSize.x, halfSize.y, halfSize[dimensions - 1]}));
}

float Shape::volume() const {
  const glm::vec3 size = 2.0F * halfSize;
  if (dimensions == 2) return size.x * (size.y + 2 * radius) + kPi * radius * radius;
  return size.x * size.y * size.z + kPi * radius * radius * (size.x + radius * 4 / 3);
}

float Shape::area() const {
  const glm::vec3 size = 2.0F * halfSize;
  if (dimensions == 2) return 2 * (size.x + size.y + kPi * radius);
  return 2 * (size.x * size.y + size.y * size.z + size.z * size.x +
              kPi * radius * (size.x + 2 * radius));
}

glm::dvec3 Shape::inertia() const {
  // The integrals of x², y² and z² over the shape.
  glm::dvec3 squares = glm::dvec3(halfSize * halfSize) * (volume() / 3.0);
  if (radius > 0) {
    // A shaft, and at each end half a ball, whose centroid lies `offset` beyond that end.
    const double half = halfSize.x;
    const double ball = Shape{.dimensions = dimensions, .radius = radius}.volume();
    const double shaft = 2 * half * radius * (dimensions == 2 ? 2 : kPi * radius);
    const double offset = radius * (dimensions == 2 ? 4 / (3 * kPi) : 3.0 / 8);
    const double ofBall = ball * radius * radius / (dimensions + 2);
    squares = glm::dvec3(ofBall + shaft * radius * radius / (dimensions + 1));
    squares.x = ofBall + ball * half * (half + 2 * offset) + shaft * half * half / 3;
  }
  return {squares.y + squares.z, squares.z + squares.x, squares.x + squares.y};
}

Shape Shape::thickenedFor(float spacing) const {
  const float least = (kRadiusInSpacings / 2 - kWallMargin) * spacing;
  Shape thick = *this;
  if (radius > 0) {
    thick.radius = std::max(radius, least);
  } else {
    for (int axis = 0; axis < dimensions; ++axis)
      thick.halfSize[axis] = std::max(halfSize[axis], least);
  }
  return thick;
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
      if (shape.surfaceNear(first + pitch * glm::vec3(sample)).distance < 0)
        covered.set(sample.x + counts.x * (sample.y + counts.y * sample.z));
    }
  }
  return static_cast<double>(kSamples - covered.count()) * pitch.x * pitch.y * pitch.z;
}

}  // namespace sphlab
