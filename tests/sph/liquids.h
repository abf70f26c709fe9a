// What the tests of plain water share. Each runs with both solvers.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/vector.h"
#include "io/scenes/scene_file.h"
#include "support/helpers.h"

namespace sphlab::test {

class Liquids : public testing::TestWithParam<std::string> {
 protected:
  static Scene solved(Scene scene, std::vector<std::string> assignments = {}) {
    assignments.push_back("fluid.solver=" + GetParam());
    scene.settings = settingsWith(assignments, scene.settings);
    return scene;
  }
  static Scene sceneOf(const std::string& text) { return solved(parseScene(text, "test")); }

  static double rmsSpeedOf(const State& state) {
    double sum = 0;
    for (std::size_t i = 0; i < state.particles.count(); ++i)
      sum += std::pow(glm::length(toVector(state.particles.velocity[i])), 2);
    return std::sqrt(state.particles.meanOf(sum));
  }
  // The mean over a second.
  static double topSpeedOf(Simulation& simulation) {
    double sum = 0;
    for (int frame = 0; frame < 60; ++frame) sum += simulation.runFrame().maxSpeed;
    return sum / 60;
  }
  static std::ptrdiff_t countLeftOf(const State& state, float x) {
    return std::ranges::count_if(state.cloud().points, [&](const Point& p) { return p[0] < x; });
  }
};

}  // namespace sphlab::test
