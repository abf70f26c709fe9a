#pragma once

#include "render/cell_pass.h"
#include "render/liquid_pass.h"
#include "render/liquid_volume.h"
#include "render/quality.h"
#include "render/solid_pass.h"
#include "render/sun_pass.h"

namespace sphlab {

class WaterRenderer {
 public:
  // Clears the whole window.
  static void clear(Theme theme);

  // The most pixels a side that the driver can draw.
  static int largestSize();

  void upload(const Snapshot& snapshot);

  // Draws into the camera's viewport, in the bound framebuffer, which is `windowHeight` units high
  // and has a depth buffer. Returns that viewport as OpenGL has it.
  glm::ivec4 draw(const Snapshot& snapshot, const Camera& camera, const Markings& markings,
                  float windowHeight, float pixelsPerUnit, Quality quality);

  const LiquidPass& liquid() const { return liquid_; }

 private:
  LiquidPass& liquidFor(const View& view);
  View::Volume volumeFor(const View& view);
  void drawFlat(View view, const Camera& camera);
  void drawDeep(View view, const Camera& camera);

  Workshop workshop_;
  ParticleBatch particles_;
  SolidPass solids_;
  CellPass cells_;
  SunPass sun_;
  LiquidPass liquid_;
  LiquidVolume volume_;
  gl::RenderTarget things_{GL_RGBA8, GL_DEPTH_COMPONENT24};  // All that is opaque, in 3D.
  bool liquidIsStale_ = true;                                // It has yet to see the last upload.
  std::optional<Quality> filledAt_;                          // Of the volume, if it has seen that.
  View::Volume filled_;
};

}  // namespace sphlab
