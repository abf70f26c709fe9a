#include "experiments/textbook_cases.h"

#include <algorithm>
#include <cmath>

#include "experiments/validation.h"

namespace sphlab {
namespace {

// The water's mean depth between two values of x, in 2D.
double depthBetween(const State& state, double left, double right) {
  const auto count = std::ranges::count_if(state.cloud().points, [&](const Point& point) {
    return point[0] > left && point[0] < right;
  });
  return static_cast<double>(count) * state.spacing * state.spacing / (right - left);
}

// Of the left side of the first solid over the right.
double headAcrossWall(const State& state) {
  const Box wall = state.solids.at(0).trueShape().bounds();
  return depthBetween(state, state.tank.min[0], wall.min[0]) -
         depthBetween(state, wall.max[0], state.tank.max[0]);
}

// Over the frames from `from` to `to` seconds.
template <class ValueOf>
auto meanOverTime(const Scene& scene, double from, double to, const Job& job,
                  const ValueOf& valueOf) {
  decltype(valueOf(std::declval<State>())) sum(0);
  double frames = 0;
  watchWater(scene, to, job, [&](double now, const State& state) {
    if (now < from) return;
    sum += valueOf(state);
    ++frames;
  });
  return sum / frames;
}

}  // namespace

FreeFall dropFreely(const Scene& scene, const Job& job) {
  constexpr double kSeconds = 1.8;
  glm::dvec2 start;
  glm::dvec2 drop;
  watchWater(scene, kSeconds, job, [&](double now, const State& state) {
    const glm::dvec2 heights(centerOfMass(state).y, state.solids.at(0).center.y);
    if (now == 0) start = heights;
    drop = start - heights;
  });
  drop /= scene.settings.fluid.gravity * kSeconds * kSeconds / 2;
  return {drop.x - 1, drop.y - 1};
}

double levelDifference(const Scene& scene, const Job& job) {
  return meanOverTime(scene, 30, 40, job,
                      [](const State& state) { return headAcrossWall(state) / state.spacing; });
}

Floating floatBodies(const Scene& scene, const Job& job) {
  const glm::dvec3 errors = meanOverTime(scene, 12, 18, job, [](const State& state) {
    const auto shareUnder = [](const Solid& body) {
      return std::min<double>(body.density / kRestDensity, 1);
    };
    double level = depthBetween(state, state.tank.min[0], state.tank.max[0]);
    for (const Solid& body : state.solids)
      level += shareUnder(body) * body.volume() / state.tank.extent(0);
    const auto errorOf = [&](const Solid& body) {
      const double height = 2 * body.halfSize.y;
      const double bottom = shareUnder(body) < 1 ? level - shareUnder(body) * height : 0;
      return (body.center.y - bottom) / height - 0.5;
    };
    return glm::dvec3(errorOf(state.solids.at(0)), errorOf(state.solids.at(1)),
                      errorOf(state.solids.at(2)));
  });
  return {errors[0], errors[1], errors[2]};
}

double filmSpeedError(const Scene& scene, const Job& job) {
  const FluidSettings& fluid = scene.settings.fluid;
  const double depth = scene.blocks.at(0).max[1];
  const double slope = fluid.gravity * std::sin(glm::radians(fluid.tilt));
  return meanOverTime(scene, 0.2, 0.25, job, [&](const State& state) {
    glm::dvec2 sum(0);  // Of speeds and of ones, in the middle third, away from the end walls.
    for (std::size_t i = 0; i < state.particles.count(); ++i) {
      if (std::abs(state.particles.position[i][0] / state.tank.max[0] - 0.5) < 1.0 / 6)
        sum += glm::dvec2(-state.particles.velocity[i][0], 1);
    }
    return sum.x / sum.y / (slope * depth * depth / (3 * state.conditions.viscosity)) - 1;
  });
}

double dischargeCoefficient(const Scene& scene, const Job& job) {
  constexpr double kSteadyFrom = 1;  // s
  double lost = 0;                   // m², by the left side.
  double ideal = 0;
  double before = 0;
  watchWater(scene, 3, job, [&](double now, const State& state) {
    const Box gate = state.solids.at(0).trueShape().bounds();
    const double volume = depthBetween(state, 0, gate.min[0]) * gate.min[0];
    const double speed = std::sqrt(2 * scene.settings.fluid.gravity * headAcrossWall(state));
    if (now > kSteadyFrom) {
      lost += before - volume;
      ideal += gate.min[1] * speed * kFrameSeconds;
    }
    before = volume;
  });
  return lost / ideal;
}

}  // namespace sphlab
