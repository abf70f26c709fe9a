#include "render/tank_pass.h"

#include <algorithm>

#include "charts/chart.h"
#include "core/vector.h"

namespace sphlab {

void TankPass::draw(const Box& tank, const Camera& camera, bool tiled, Theme theme) const {
  program_.use();
  program_.set("viewProjection", camera.projection() * camera.view());
  program_.set("tankMin", toVector(tank.min));
  program_.set("tankMax", toVector(tank.max));
  program_.set("gridStep", static_cast<float>(gridStep(tank)));
  program_.set("isTiled", static_cast<int>(tiled));
  program_.set("isLight", static_cast<int>(theme == Theme::kLight));
  glBindVertexArray(noVertices_.name());
  glEnable(GL_CULL_FACE);
  glDrawArrays(GL_TRIANGLES, 0, 36);
  glDisable(GL_CULL_FACE);
}

double TankPass::gridStep(const Box& tank) {
  const glm::vec3 size = toVector(tank.max) - toVector(tank.min);
  return tickStep(std::max({size.x, size.y, size.z}), 12);
}

}  // namespace sphlab
