#include "render/water_renderer.h"

#include <algorithm>
#include <glm/common.hpp>
#include <utility>

namespace sphlab {

void WaterRenderer::clear(Theme theme) {
  const glm::vec3 color = unpacked(backdropOf(theme));
  glClearColor(color.r, color.g, color.b, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

int WaterRenderer::largestSize() {
  GLint texture = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &texture);
  glm::ivec2 viewport(0);
  glGetIntegerv(GL_MAX_VIEWPORT_DIMS, &viewport.x);
  return std::min({texture, viewport.x, viewport.y});
}

void WaterRenderer::upload(const Snapshot& snapshot) {
  particles_.upload(snapshot.particles, snapshot.tags, snapshot.roles);
  liquidIsStale_ = true;
  filledAt_.reset();
}

glm::ivec4 WaterRenderer::draw(const Snapshot& snapshot, const Camera& camera,
                               const Markings& markings, float windowHeight, float pixelsPerUnit,
                               Quality quality) {
  const auto [origin, size] = camera.viewport();
  const glm::ivec4 pixels(
      glm::round(glm::vec4(origin.x, windowHeight - origin.y - size.y, size) * pixelsPerUnit));
  const View view{workshop_,
                  snapshot,
                  markings,
                  quality,
                  camera.view(),
                  camera.projection(),
                  camera.targetDepth(),
                  gl::boundFramebuffer(),
                  pixels};
  gl::blendOver();
  view.isFlat() ? drawFlat(view, camera) : drawDeep(view, camera);
  glDisable(GL_SCISSOR_TEST);
  return pixels;
}

LiquidPass& WaterRenderer::liquidFor(const View& view) {
  if (std::exchange(liquidIsStale_, false)) {
    glFlush();  // The GPU works meanwhile.
    liquid_.upload(view.snapshot);
  }
  return liquid_;
}

View::Volume WaterRenderer::volumeFor(const View& view) {
  if (std::exchange(filledAt_, view.quality) != view.quality) {
    glFlush();
    filled_ = volume_.fill(view.snapshot, view.quality);
  }
  return filled_;
}

void WaterRenderer::drawFlat(View view, const Camera& camera) {
  view.resume();
  view.use("tank.vert", "tank.frag");
  View::fillTank();
  if (view.markings.asLiquid) {
    view.waterAbove = liquidFor(view).drawFlat(view, particles_, solids_);
  } else {
    drawSprites(view, particles_);
  }
  solids_.draw(view);
  cells_.draw(view.snapshot, camera, view.markings);
}

void WaterRenderer::drawDeep(View view, const Camera& camera) {
  const Snapshot& snapshot = view.snapshot;
  const bool asLiquid = view.markings.asLiquid;
  const auto drawThings = [&](const View& target) {
    solids_.draw(target);
    if (asLiquid) return;
    drawSprites(target, particles_);
    cells_.draw(snapshot, camera, view.markings);
  };
  if (view.quality == Quality::kLow && !asLiquid) {
    view.resume();
    view.useOnScreen("scene.frag");
    View::fill();
    return drawThings(view);
  }

  if (asLiquid) liquidFor(view).findDepth(view, particles_);
  const bool hasShadows = view.quality != Quality::kLow && snapshot.water;
  if (asLiquid || hasShadows) view.volume = volumeFor(view);
  if (hasShadows) view.sunMaps = sun_.draw(view, solids_);
  // Twice the size smooths their edges. A picture larger than 4K has no need of that.
  const bool isDoubled =
      view.quality == Quality::kFull &&
      2 * std::max(view.pixels.z, view.pixels.w) <= std::min(largestSize(), 8192);
  const bool hasThings = !asLiquid || view.hasSolids();
  drawThings(view.into(things_, view.size() * (!hasThings ? 0 : isDoubled ? 2 : 1)));
  if (asLiquid) liquid_.findNormals(view);
  view.resume();
  view.useOnScreen("scene.frag")
      .bind({{"things", things_.texture(0)},
             {"thingDepths", things_.texture(1)},
             {"surfaces", liquid_.surfaceTexture()}});
  // The depth test then keeps the liquid's costly shader off the dry pixels.
  glEnable(GL_DEPTH_TEST);
  View::fill();
  if (asLiquid) liquid_.drawDeep(view, things_);
  glDisable(GL_DEPTH_TEST);
}

}  // namespace sphlab
