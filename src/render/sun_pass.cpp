#include "render/sun_pass.h"

#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "core/vector.h"

namespace sphlab {

View::SunMaps SunPass::draw(const View& view, SolidPass& solids) {
  const Snapshot& snapshot = view.snapshot;
  View sun = view;
  sun.toView = glm::lookAt(view.tankMiddle() + towardSun(view.up()) * view.tankSize() / 2.0F,
                           view.tankMiddle(), view.up());
  // The maps end in an empty rim, which stands for all that lies beyond.
  const glm::vec3 halfTank = toVector(snapshot.tank.max) - view.tankMiddle();
  glm::vec2 half(3 * snapshot.spacing + 0.02F * view.tankSize());
  for (int axis = 0; axis < 3; ++axis)
    half += glm::abs(glm::vec2(sun.toView[axis])) * halfTank[axis];
  sun.projection = glm::ortho(-half.x, half.x, -half.y, half.y, 0.0F, view.tankSize());
  const auto sized = [&](float longerSide) {
    return glm::ivec2(glm::round(half * longerSide / std::max(half.x, half.y)));
  };

  solids.draw(sun.into(solidShade_, sized(view.hasSolids() ? view.byQuality(0, 768, 1536) : 0)));
  glBindTexture(GL_TEXTURE_2D, solidShade_.texture());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);

  const float cells = 2 * std::max(half.x, half.y) / view.volume.cell;
  const View column = sun.into(waterColumn_, sized(std::min(2 * cells, 256.0F)));
  // Particles that have shrunk to show the search cast no shadow.
  if (!view.markings.overlay.isOn(snapshot) && snapshot.roles.empty()) {
    column.useOnScreen("sun_column.frag");
    View::fill();
  }

  if (view.markings.asLiquid) {
    sun.into(caustics_, sized(view.byQuality(0, 512, 832)))
        .useOnScreen("caustics.frag")
        .bind({{"column", waterColumn_.texture()}});
    View::fill();
  }

  const glm::mat4 toUnit = glm::translate(glm::scale(glm::mat4(1), glm::vec3(0.5F)), glm::vec3(1));
  return {toUnit * sun.projection * sun.toView, solidShade_.texture(), waterColumn_.texture(),
          caustics_.texture()};
}

}  // namespace sphlab
