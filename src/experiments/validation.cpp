#include "experiments/validation.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/vector.h"
#include "io/experiment_data.h"
#include "sph/grid/pressure_grid.h"

namespace sphlab {
namespace {

double valueAt(const Curve& curve, double x) {
  const auto after =
      std::clamp(std::ranges::lower_bound(curve, x, {}, [](glm::dvec2 point) { return point.x; }),
                 curve.begin() + 1, curve.end() - 1);
  return std::lerp(after[-1].y, after->y, (x - after[-1].x) / (after->x - after[-1].x));
}

// The first x after `from` at which the curve rises through `level`; NaN if it never does.
double riseThrough(const Curve& curve, double level, double from = 0) {
  for (std::size_t k = 1; k < curve.size(); ++k) {
    const glm::dvec2 low = curve[k - 1];
    const glm::dvec2 high = curve[k];
    if (low.x >= from && low.y < level && high.y >= level)
      return std::lerp(low.x, high.x, (level - low.y) / (high.y - low.y));
  }
  return NAN;
}

Errors errorsOver(const Curve& expected, FunctionRef<double(glm::dvec2)> errorAt) {
  Errors errors;
  for (const glm::dvec2 point : expected) {
    errors.mean += std::abs(errorAt(point)) / static_cast<double>(expected.size());
    errors.max = std::max(errors.max, std::abs(errorAt(point)));
  }
  if (std::isnan(errors.mean)) errors.max = NAN;  // std::max skips it, and the check would pass.
  return errors;
}

// As a wire gauge measures it: the wetted length of a vertical line, here the volume in a column
// over its area. The column fades out over two spacings, so that it does not count in jumps.
double heightAt(const State& state, double x, double z) {
  const auto weight = [&](double offset) {
    return std::max(0.0, 0.5 - std::abs(offset) / (4 * state.spacing));
  };
  double layers = 0;
  for (const Point& point : state.cloud().points)
    layers += weight(point[0] - x) * (state.dimensions == 3 ? weight(point[2] - z) : 1);
  return layers * state.spacing;
}

}  // namespace

void watchWater(const Scene& scene, double seconds, const Job& job,
                FunctionRef<void(double, const State&)> look) {
  Simulation simulation(scene);
  look(0, simulation.state());
  while (simulation.seconds() < seconds - kFrameSeconds / 2) {
    job.onProgress(simulation.seconds() / seconds);
    finishFrame(simulation, job);
    look(simulation.seconds(), simulation.state());
  }
}

glm::dvec3 centerOfMass(const State& state) {
  glm::dvec3 sum(0);
  for (const Point& point : state.cloud().points) sum += toVector(point);
  return sum / static_cast<double>(state.particles.count());
}

double highestFrom(const Curve& curve, double x) {
  double highest = -HUGE_VAL;
  for (const glm::dvec2 point : curve) {
    if (point.x >= x && (point.y > highest || std::isnan(point.y))) highest = point.y;
  }
  return highest;
}

ColumnCollapse collapseColumn(const Scene& scene, const Job& job) {
  const double width = scene.blocks.at(0).max[0];
  const double perSecond = std::sqrt(scene.settings.fluid.gravity / width);
  ColumnCollapse result;
  auto& [front, expectedFront] = result.front;
  auto& [height, expectedHeight] = result.height;
  expectedFront = experimentColumn("martin_moyce_front.csv", 1);
  expectedHeight = experimentColumn("martin_moyce_height.csv", 1);
  watchWater(
      scene, expectedHeight.back().x / perSecond, job, [&](double seconds, const State& state) {
        const double tip = boundsOf(state.cloud().points).max[0] + state.spacing / 2;
        result.front.simulated.emplace_back(seconds * perSecond * std::numbers::sqrt2, tip / width);
        // Half of the gauge is in the wall.
        result.height.simulated.emplace_back(seconds * perSecond,
                                             2 * heightAt(state, 0, 0) / (2 * width));
      });

  const auto frontErrorsWith = [&](double lead) {
    return errorsOver(result.front.expected, [&](glm::dvec2 point) {
      return valueAt(result.front.simulated, point.x - lead) / point.y - 1;
    });
  };
  result.frontErrors = frontErrorsWith(0);
  result.alignedFrontErrors =
      frontErrorsWith(riseThrough(expectedFront, 1.44) - riseThrough(front, 1.44));
  result.heightErrors = errorsOver(expectedHeight, [&](glm::dvec2 point) {
    return valueAt(result.height.simulated, point.x) - point.y;
  });
  std::erase_if(front, [&](glm::dvec2 point) { return point.x > result.front.expected.back().x; });
  return result;
}

std::array<Probe, 4> breakDamOnBox(const Scene& scene, double seconds, const Job& job) {
  constexpr std::array kPlaces{0.496, 0.992, 1.488, 2.638};  // m
  std::array<Probe, 4> probes{};
  watchWater(scene, seconds, job, [&](double now, const State& state) {
    for (std::size_t k = 0; k < probes.size(); ++k)
      probes[k].height.simulated.emplace_back(now, heightAt(state, kPlaces[k], 0.5));
  });
  for (std::size_t k = 0; k < probes.size(); ++k) {
    Probe& probe = probes[k];
    Curve& expected = probe.height.expected = experimentColumn("kleefsman_heights.csv", k + 1);
    std::erase_if(expected, [&](glm::dvec2 point) { return point.x > seconds; });
    const auto arrivalIn = [&](const Curve& curve) {
      return k < 3 ? riseThrough(curve, 0.02) : riseThrough(curve, 0.16, 2.2);
    };
    probe.arrival = arrivalIn(probe.height.simulated);
    probe.expectedArrival = arrivalIn(expected);
    probe.rmsError =
        std::sqrt(errorsOver(expected, [&](glm::dvec2 point) {
                    return std::pow(valueAt(probe.height.simulated, point.x) - point.y, 2);
                  }).mean);
  }
  return probes;
}

StillPool leavePoolAlone(const Scene& scene, double seconds, const Job& job) {
  const double depth = scene.blocks.at(0).max[1];
  const double gravity = scene.settings.fluid.gravity;
  StillPool result{};
  watchWater(scene, seconds, job, [&](double now, const State& state) {
    float top = 0;
    for (std::size_t i = 0; i < state.particles.count(); ++i)
      top = std::max(top, glm::length(toVector(state.particles.velocity[i])));
    result.topSpeed.emplace_back(now, top / std::sqrt(gravity * depth));
    if (now < seconds - kFrameSeconds / 2) return;

    result.depthError = 2 * centerOfMass(state).y / depth - 1;
    std::array<glm::dvec3, 8> layers{};  // Sums of depth, pressure and 1.
    for (std::size_t i = 0; i < state.particles.count(); ++i) {
      const double below = depth - state.particles.position[i][1];
      layers[static_cast<std::size_t>(
          std::clamp(below / depth * layers.size(), 0.0, layers.size() - 1.0))] +=
          glm::dvec3(below,
                     (state.particles.pressure[i] +
                      hydrostaticPressureAt(state, toVector(state.particles.position[i]))) *
                         kRestDensity / 1000,
                     1);
    }
    for (const glm::dvec3& layer : layers)
      result.pressure.simulated.emplace_back(glm::dvec2(layer) / layer.z);
  });
  result.pressure.expected = {{0, 0}, {depth, gravity * depth * kRestDensity / 1000}};
  result.pressureError = errorsOver(result.pressure.simulated,
                                    [&](glm::dvec2 point) {
                                      return point.y - valueAt(result.pressure.expected, point.x);
                                    })
                             .max /
                         result.pressure.expected[1].y;
  return result;
}

Slosh sloshPool(Scene scene, const Job& job) {
  const double length = scene.tank.max[0] - scene.tank.min[0];
  const double wavenumber = std::numbers::pi / length;
  const double depth = scene.blocks.at(0).max[1];
  constexpr double kTiltDegrees = 5;
  Slosh result{};
  result.expectedPeriod =
      2 * std::numbers::pi /
      std::sqrt(scene.settings.fluid.gravity * wavenumber * std::tanh(wavenumber * depth));

  scene.settings.fluid.tilt = -kTiltDegrees;
  watchWater(scene, 2.5 * result.expectedPeriod, job, [&](double now, const State& state) {
    result.shift.emplace_back(now, centerOfMass(state).x - scene.tank.min[0] - length / 2);
  });
  // It swings about where the tilted surface would rest.
  const double rest = std::tan(glm::radians(kTiltDegrees)) * length * length / (12 * depth);
  const double first = riseThrough(result.shift, rest);
  result.period =
      (riseThrough(result.shift, rest, first + 1.5 * result.expectedPeriod) - first) / 2;
  return result;
}

Curve energyOverTime(const Scene& scene, double seconds, const Job& job) {
  Curve energy;
  watchWater(scene, seconds, job, [&](double now, const State& state) {
    double kinetic = 0;
    for (std::size_t i = 0; i < state.particles.count(); ++i)
      kinetic += std::pow(glm::length(toVector(state.particles.velocity[i])), 2) / 2;
    energy.emplace_back(
        now, state.particles.meanOf(kinetic) +
                 scene.settings.fluid.gravity * (centerOfMass(state).y - scene.tank.min[1]));
  });
  const double start = energy[0].y;
  for (glm::dvec2& point : energy) point.y /= start;
  return energy;
}

}  // namespace sphlab
