#include "experiments/validation.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/vector.h"
#include "io/experiment_data.h"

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

// Calls look(simulation) at the start and after every frame.
void watch(const Scene& scene, double seconds, const Job& job,
           FunctionRef<void(const Simulation&)> look) {
  Simulation simulation(scene);
  look(simulation);
  while (simulation.seconds() < seconds - kFrameSeconds / 2) {
    job.onProgress(simulation.seconds() / seconds);
    finishFrame(simulation, job);
    look(simulation);
  }
}

}  // namespace

void watchWater(const Scene& scene, double seconds, const Job& job,
                FunctionRef<void(double, const State&)> look) {
  watch(scene, seconds, job,
        [&](const Simulation& water) { look(water.seconds(), water.state()); });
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
  const Probe atWall{"", Probe::Kind::kHeight, glm::vec3(0)};
  watch(scene, expectedHeight.back().x / perSecond, job, [&](const Simulation& water) {
    const State& state = water.state();
    const double seconds = water.seconds();
    const double tip = boundsOf(state.cloud().points).max[0] + state.spacing / 2;
    result.front.simulated.emplace_back(seconds * perSecond * std::numbers::sqrt2, tip / width);
    result.height.simulated.emplace_back(seconds * perSecond,
                                         readProbe(atWall, water.fields()) / (2 * width));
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

std::array<Gauge, 4> breakDamOnBox(const Scene& scene, double seconds, const Job& job) {
  std::array<Gauge, 4> gauges{};
  watch(scene, seconds, job, [&](const Simulation& water) {
    for (std::size_t k = 0; k < gauges.size(); ++k) {
      gauges[k].height.simulated.emplace_back(water.seconds(),
                                              readProbe(scene.probes.at(k), water.fields()));
    }
  });
  for (std::size_t k = 0; k < gauges.size(); ++k) {
    Gauge& gauge = gauges[k];
    Curve& expected = gauge.height.expected = experimentColumn("kleefsman_heights.csv", k + 1);
    std::erase_if(expected, [&](glm::dvec2 point) { return point.x > seconds; });
    const auto arrivalIn = [&](const Curve& curve) {
      return k < 3 ? riseThrough(curve, 0.02) : riseThrough(curve, 0.16, 2.2);
    };
    gauge.arrival = arrivalIn(gauge.height.simulated);
    gauge.expectedArrival = arrivalIn(expected);
    gauge.rmsError =
        std::sqrt(errorsOver(expected, [&](glm::dvec2 point) {
                    return std::pow(valueAt(gauge.height.simulated, point.x) - point.y, 2);
                  }).mean);
  }
  return gauges;
}

StillPool leavePoolAlone(const Scene& scene, double seconds, const Job& job) {
  const double depth = scene.blocks.at(0).max[1];
  const double gravity = scene.settings.fluid.gravity;
  StillPool result{};
  watch(scene, seconds, job, [&](const Simulation& water) {
    const State& state = water.state();
    const double now = water.seconds();
    float top = 0;
    for (std::size_t i = 0; i < state.particles.count(); ++i)
      top = std::max(top, glm::length(toVector(state.particles.velocity[i])));
    result.topSpeed.emplace_back(now, top / std::sqrt(gravity * depth));
    if (now < seconds - kFrameSeconds / 2) return;

    result.depthError = 2 * centerOfMass(state).y / depth - 1;
    constexpr int kDepths = 8;
    const glm::vec3 middle = (toVector(state.tank.min) + toVector(state.tank.max)) / 2.0F;
    for (int k = 1; k <= kDepths; ++k) {
      const double below = depth * k / kDepths;
      const Probe probe{"", Probe::Kind::kPressure, glm::vec3(middle.x, depth - below, middle.z)};
      result.pressure.simulated.emplace_back(below, readProbe(probe, water.fields()) / 1000);
    }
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
