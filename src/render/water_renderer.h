#pragma once

#include "render/cell_pass.h"
#include "render/particle_pass.h"
#include "render/tank_pass.h"

namespace sphlab {

class WaterRenderer {
 public:
  // Clears the whole window.
  static void clear();

  void upload(const Snapshot& snapshot) { particles_.upload(snapshot); }

  // Draws into the camera's viewport, in a window that is `windowHeight` units high.
  void draw(const Snapshot& snapshot, const Camera& camera, const Markings& markings,
            float windowHeight, float pixelsPerUnit);

 private:
  TankPass tank_;
  ParticlePass particles_;
  CellPass cells_;
};

}  // namespace sphlab
