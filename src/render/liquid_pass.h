#pragma once

#include "core/function_ref.h"
#include "gl/render_target.h"
#include "render/particle_pass.h"

namespace sphlab {

// Draws the water as one smooth body.
class LiquidPass {
 public:
  // Both draw into `pixels` of the bound framebuffer, and leave that as the viewport.
  void drawFlat(const ParticlePass& particles, ParticlePass::View view, glm::ivec4 pixels);
  // `drawScene` draws all that is seen through the water.
  void drawDeep(const ParticlePass& particles, ParticlePass::View view, glm::ivec4 pixels,
                FunctionRef<void()> drawScene);

 private:
  void addUpField(const ParticlePass& particles, const ParticlePass::View& view);
  void smoothDepth(const ParticlePass::View& view);
  void fillViewport() const;

  gl::Program depthProgram_{"particle.vert", "liquid_depth.frag"};
  gl::Program fieldProgram_{"particle.vert", "liquid_field.frag"};
  gl::Program smoothProgram_{"screen.vert", "liquid_smooth.frag"};
  gl::Program normalProgram_{"screen.vert", "liquid_normal.frag"};
  gl::Program shadeProgram_{"screen.vert", "liquid_shade.frag"};
  gl::Program flatProgram_{"screen.vert", "liquid_flat.frag"};
  gl::RenderTarget scene_{GL_RGBA8, GL_DEPTH_COMPONENT24};
  gl::RenderTarget depth_{GL_R32F, GL_DEPTH_COMPONENT24};
  gl::RenderTarget halfSmoothed_{GL_R32F};
  gl::RenderTarget normals_{GL_RGBA16F};
  gl::RenderTarget field_{GL_RGBA16F, GL_RGBA16F};
  gl::VertexArray noVertices_;
};

}  // namespace sphlab
