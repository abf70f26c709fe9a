#include "render/water_renderer.h"

#include <glm/common.hpp>

namespace sphlab {

void WaterRenderer::clear() {
  glClearColor(0.047F, 0.063F, 0.090F, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void WaterRenderer::draw(const Snapshot& snapshot, const Camera& camera, const Markings& markings,
                         float windowHeight, float pixelsPerUnit) {
  const auto [origin, size] = camera.viewport();
  const glm::ivec4 pixels(
      glm::round(glm::vec4(origin.x, windowHeight - origin.y - size.y, size) * pixelsPerUnit));
  glViewport(pixels.x, pixels.y, pixels.z, pixels.w);
  // Sprites are not clipped to the viewport.
  glScissor(pixels.x, pixels.y, pixels.z, pixels.w);
  glEnable(GL_SCISSOR_TEST);
  tank_.draw(snapshot.tank, camera);
  particles_.draw(snapshot, camera, pixels, markings);
  cells_.draw(snapshot, camera, markings.overlay);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace sphlab
