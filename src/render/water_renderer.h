#pragma once

#include "render/cell_pass.h"
#include "render/liquid_pass.h"
#include "render/solid_pass.h"
#include "render/tank_pass.h"

namespace sphlab {

class WaterRenderer {
 public:
  // Clears the whole window.
  static void clear(Theme theme);

  void upload(const Snapshot& snapshot) { particles_.upload(snapshot); }

  // Draws into the camera's viewport, in a window that is `windowHeight` units high. Returns
  // that viewport as OpenGL has it.
  glm::ivec4 draw(const Snapshot& snapshot, const Camera& camera, const Markings& markings,
                  float windowHeight, float pixelsPerUnit);

 private:
  TankPass tank_;
  ParticlePass particles_;
  SolidPass solids_;
  CellPass cells_;
  std::optional<LiquidPass> liquid_;  // Its shaders are only compiled when it is wanted.
};

}  // namespace sphlab
