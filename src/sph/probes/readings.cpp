#include "sph/probes/readings.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/vector.h"

namespace sphlab {
namespace {

using NearSolids = std::vector<const Solid*>;

NearSolids solidsTouching(const Box& box, const State& state) {
  NearSolids near;
  for (const Solid& solid : state.solids) {
    if (solid.bounds().touches(box)) near.push_back(&solid);
  }
  return near;
}

// From where a probe looks at the water: just clear of a solid that it is on. Nothing if it is more
// than `slack` inside one.
std::optional<glm::vec3> eyeAt(glm::vec3 place, const NearSolids& solids, float slack) {
  for (const Solid* solid : solids) {
    if (solid->trueShape().surfaceNear(place).distance < -slack) return std::nullopt;
    const auto [distance, normal] = solid->surfaceNear(place);
    place += std::max(0.2F * solid->spacing - distance, 0.0F) * normal;
  }
  return place;
}

bool canSee(const glm::vec3& eye, const glm::vec3& point, const NearSolids& solids) {
  return std::ranges::all_of(solids, [&](const Solid* solid) {
    return solid->distanceTo(eye, point) > 0.05F * solid->spacing;
  });
}

// As a wire gauge measures it: the wetted length of a line along y, here the volume in a column
// over its area. The column fades out over two spacings, so that it does not count in jumps. Where
// a wall or a solid cuts it, the water's mirror image fills the gap.
float heightAt(const glm::vec3& at, const State& state) {
  const float reach = 2 * state.spacing;
  const float farthest = reach + state.spacing;  // The eye may stand a little to one side.
  Box column = reachOf({toPoint(at), toPoint(at)}, farthest, state.dimensions);
  column.min[1] = state.tank.min[1];
  column.max[1] = state.tank.max[1];
  const NearSolids solids = solidsTouching(column, state);
  const auto weightOf = [&](const glm::vec3& point, const glm::vec3& eye) {
    float product = 1;
    for (int axis = 0; axis < state.dimensions; axis += 2) {  // x and z.
      float weight = 0;
      for (const float image : {point[axis], 2 * state.tank.min[axis] - point[axis],
                                2 * state.tank.max[axis] - point[axis]})
        weight += std::max(0.0F, 1 - std::abs(image - eye[axis]) / reach) / 2;
      product *= weight;
    }
    return product;
  };

  double layers = 0;
  for (const Point& particle : state.cloud().points) {
    if (std::abs(particle[0] - at.x) > farthest || std::abs(particle[2] - at.z) > farthest)
      continue;
    const glm::vec3 point = toVector(particle);
    const auto eye = eyeAt({at.x, point.y, at.z}, solids, 0.01F * state.spacing);
    if (!eye || !canSee(*eye, point, solids)) continue;
    layers += weightOf(point, *eye);
    for (const Solid* solid : solids) {
      const auto [distance, normal] = solid->surfaceNear(point);
      const glm::vec3 level(normal.x, 0, normal.z);
      if (const float share = glm::dot(level, level); share > 0.01F)
        layers += weightOf(point - 2 * distance / share * level, *eye);
    }
  }
  return static_cast<float>(layers * state.spacing);
}

// The weighted mean of valueOf(particle) over three spacings around a place, or 0 if that is dry.
// Water behind a solid does not count.
template <class ValueOf>
auto meanAround(const glm::vec3& at, const State& state, const ValueOf& valueOf) {
  using Value = decltype(valueOf(std::size_t{}));
  const float reach = 3 * state.spacing;
  const NearSolids solids =
      solidsTouching(reachOf({toPoint(at), toPoint(at)}, reach, state.dimensions), state);
  const auto eye = eyeAt(at, solids, state.spacing / 2);
  if (!eye) return Value(0);

  Value sum(0);
  float total = 0;
  bool isWet = false;
  for (std::size_t i = 0; i < state.particles.count(); ++i) {
    const glm::vec3 point = toVector(state.particles.position[i]);
    const float closeness = 1 - glm::dot(point - *eye, point - *eye) / (reach * reach);
    if (closeness <= 0 || !canSee(*eye, point, solids)) continue;
    sum += closeness * closeness * valueOf(i);
    total += closeness * closeness;
    isWet |= glm::distance(point, *eye) < 1.25F * state.spacing;
  }
  return isWet ? sum / total : Value(0);
}

// At a wall all the water lies to one side. So each particle's pressure is first carried to the
// probe, along the hydrostatic gradient, which is minus its lift times its mass.
float pressureAt(const glm::vec3& at, const WaterFields& water) {
  const Particles& particles = water.state().particles;
  const float mean = meanAround(at, water.state(), [&](std::size_t i) {
    const float rise = glm::dot(toVector(particles.lift[i]), toVector(particles.position[i]) - at);
    return water.pressure(i) + rise * kRestDensity * particles.liquidOf(i).relativeDensity();
  });
  return std::max(mean, 0.0F);
}

float speedAt(const glm::vec3& at, const State& state) {
  return glm::length(
      meanAround(at, state, [&](std::size_t i) { return toVector(state.particles.velocity[i]); }));
}

// Adds up the share of each particle that passes in the frame around now. The frames then cover all
// time, so a fast jet cannot slip through between two readings.
float flowThrough(const Gate& gate, const State& state) {
  // A particle is taken to thin out evenly, to nothing at one spacing from its center.
  const auto shareBeyond = [&](float distance) {
    const float x = std::clamp(distance / state.spacing, -1.0F, 1.0F);
    return 0.5F + x - x * std::abs(x) / 2;
  };
  double passed = 0;
  for (std::size_t i = 0; i < state.particles.count(); ++i) {
    const glm::vec3 offset = toVector(state.particles.position[i]) - gate.corner;
    const float distance = glm::dot(offset, gate.normal);
    const float halfWay = glm::dot(toVector(state.particles.velocity[i]), gate.normal) *
                          static_cast<float>(kFrameSeconds / 2);
    if (std::abs(distance) >= state.spacing + std::abs(halfWay)) continue;
    const bool isWithin = std::ranges::all_of(gate.sides, [&](const glm::vec3& side) {
      const float along = glm::dot(offset, side);
      return along >= 0 && along <= glm::dot(side, side);
    });
    if (isWithin) passed += shareBeyond(distance + halfWay) - shareBeyond(distance - halfWay);
  }
  return static_cast<float>(passed * std::pow(state.spacing, state.dimensions) / kFrameSeconds);
}

}  // namespace

float readProbe(const Probe& probe, const WaterFields& water) {
  switch (probe.kind) {
    case Probe::Kind::kHeight:
      return heightAt(probe.at, water.state());
    case Probe::Kind::kPressure:
      return pressureAt(probe.at, water);
    case Probe::Kind::kSpeed:
      return speedAt(probe.at, water.state());
    case Probe::Kind::kFlow:
      break;
  }
  return flowThrough(Gate(probe, water.state().dimensions), water.state());
}

std::vector<float> readProbes(std::span<const Probe> probes, const WaterFields& water) {
  std::vector<float> readings(probes.size());
  parallelFor(probes.size(), 1, [&](Range range, int) {
    for (std::size_t k = range.begin; k < range.end; ++k) readings[k] = readProbe(probes[k], water);
  });
  return readings;
}

}  // namespace sphlab
