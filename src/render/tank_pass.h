#pragma once

#include "gl/objects.h"
#include "gl/program.h"
#include "render/camera.h"
#include "render/color_scale.h"

namespace sphlab {

// Draws the walls behind the water, ruled to give a sense of scale.
class TankPass {
 public:
  void draw(const Box& tank, const Camera& camera, bool tiled, Theme theme) const;

  // The distance between the rulings, in m.
  static double gridStep(const Box& tank);

 private:
  gl::Program program_{"tank.vert", "tank.frag"};
  gl::VertexArray noVertices_;
};

}  // namespace sphlab
