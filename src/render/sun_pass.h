#pragma once

#include "render/solid_pass.h"

namespace sphlab {

// Looks at the tank from the sun, for shadows and for the light that ripples focus.
class SunPass {
 public:
  View::SunMaps draw(const View& view, SolidPass& solids);

 private:
  gl::RenderTarget solidShade_{GL_DEPTH_COMPONENT24};
  gl::RenderTarget waterColumn_{GL_RGBA16F};
  gl::RenderTarget caustics_{GL_R16F};
};

}  // namespace sphlab
