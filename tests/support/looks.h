// For what pixels can prove about the looks of the water.
#pragma once

#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "core/vector.h"
#include "gl/window.h"
#include "render/water_renderer.h"
#include "support/helpers.h"
#include "support/process.h"

namespace sphlab::test {

inline constexpr glm::vec2 kCanvas(321, 243);

inline float brightnessOf(glm::vec3 color) {
  return glm::dot(color, glm::vec3(0.3F, 0.59F, 0.11F));
}

// A tank of 4 x 2 m, and in 3D 2 m from front to back, into which tests put still water.
class Looks : public testing::Test {
 protected:
  Looks() { emptyTank(3); }
  ~Looks() override { EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR}); }

  void emptyTank(int dimensions) {
    snapshot = {};
    snapshot.dimensions = dimensions;
    snapshot.tank = {{0, 0, 0}, {4, 2, dimensions == 3 ? 2.0F : 0}};
    snapshot.spacing = 0.1F;
    snapshot.water = {.waveSpeed = 3};
    camera.setViewport({{0, 0}, kCanvas});
    camera.frame(snapshot.tank, dimensions);
    markings.asLiquid = true;
  }

  void addParticle(glm::vec3 place, Appearance appearance = {0, 255, 0}) {
    snapshot.tags.push_back({static_cast<std::uint32_t>(snapshot.tags.size()), appearance, {}});
    snapshot.particles.push_back(toPoint(place));
  }

  void pour(glm::vec3 min, glm::vec3 max, Appearance appearance = {0, 255, 0}) {
    const glm::ivec3 counts = glm::max(glm::round((max - min) / snapshot.spacing), 1.0F);
    for (int k = 0; k < counts.x * counts.y * counts.z; ++k) {
      const glm::vec3 cell(k % counts.x, k / counts.x % counts.y, k / counts.x / counts.y);
      addParticle(min + (cell + 0.5F) / glm::vec3(counts) * (max - min), appearance);
    }
  }

  void addBall(glm::vec3 center, float radius) {
    SolidPlan plan;
    plan.form = SolidPlan::Form::kBall;
    plan.from = plan.to = center;
    plan.radius = radius;
    plan.density = 500;
    snapshot.solids.emplace_back(plan, snapshot.dimensions, snapshot.spacing);
  }

  void lookDown() { camera.orbit({0, kCanvas.y}); }

  const Image& draw(Quality quality) {
    renderer.upload(snapshot);
    target.begin(kCanvas);
    WaterRenderer::clear(markings.theme);
    renderer.draw(snapshot, camera, markings, kCanvas.y, 1, quality);
    return image = gl::Window::readPixels({0, 0, kCanvas});
  }

  glm::vec3 pixel(glm::ivec2 at) const {
    const std::uint8_t* const rgb = &image.rgb.at(3 * (at.y * image.width + at.x));
    return {rgb[0], rgb[1], rgb[2]};
  }

  // The mean of the pixels around where a point was drawn.
  glm::vec3 colorAt(glm::vec3 point, int reach = 3) const {
    const int side = 2 * reach + 1;
    glm::vec3 sum(0);
    for (int k = 0; k < side * side; ++k)
      sum += pixel(glm::ivec2(camera.toScreen(point).value()) + glm::ivec2(k % side, k / side) -
                   reach);
    return sum / static_cast<float>(side * side);
  }

  ScratchFolder folder;
  VirtualDisplay display;
  gl::Window window{"test", {64, 64}, 1};
  gl::RenderTarget target{GL_RGBA8, GL_DEPTH_COMPONENT24};
  WaterRenderer renderer;
  Snapshot snapshot;
  Camera camera;
  Markings markings;
  Image image;
};

}  // namespace sphlab::test
