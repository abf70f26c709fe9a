#pragma once

#include <glm/vec4.hpp>

#include "gl/objects.h"
#include "gl/program.h"
#include "render/camera.h"
#include "render/color_scale.h"
#include "render/overlay.h"

namespace sphlab {

// Draws particles as point sprites: discs in 2D, lit spheres in 3D.
class ParticlePass {
 public:
  ParticlePass();

  void upload(const Snapshot& snapshot);

  // `snapshot` is the one last uploaded. `pixels` is the OpenGL viewport.
  void draw(const Snapshot& snapshot, const Camera& camera, glm::vec4 pixels,
            const Markings& markings) const;

 private:
  gl::Program discs_{"particle.vert", "disc.frag"};
  gl::Program spheres_{"particle.vert", "sphere.frag"};
  gl::VertexArray layout_;
  gl::Buffer particles_;
  gl::Buffer roles_;
  gl::Texture colors_;
  float largestSprite_ = 1;  // Pixels across.
};

}  // namespace sphlab
