#pragma once

#include "render/particle_pass.h"
#include "render/solid_pass.h"

namespace sphlab {

// Draws the water as one smooth body, with its spray.
class LiquidPass {
 public:
  LiquidPass();

  // Picks out the particles at the walls, drops, and those that have trapped air.
  void upload(const Snapshot& snapshot);

  // Over the tank. Returns the texture of flat_depth.frag.
  GLuint drawFlat(const View& view, const ParticleBatch& particles, SolidPass& solids);
  // In 3D, these three in turn. The last two need the view's volume. `things` holds the solids'
  // colors and depths.
  void findDepth(const View& view, const ParticleBatch& particles);
  void findNormals(const View& view);
  void drawDeep(View view, const gl::RenderTarget& things) const;

  // Of the last picture in 3D, as liquid_normal.frag describes it.
  GLuint surfaceTexture() const { return surface_.texture(); }

 private:
  struct Selection {
    void add(const Point& particle, const Snapshot::Tag& tag) {
      particles.push_back(particle);
      tags.push_back(tag);
    }

    std::vector<Point> particles;
    std::vector<Snapshot::Tag> tags;
    ParticleBatch batch;
  };

  using Strides = std::vector<float>;  // Between a filter's samples, in spacings.

  static void smooth(const View& view, std::string_view filter, gl::RenderTarget& image,
                     gl::RenderTarget& halfDone, const Strides& strides);
  void drawSpecks(const View& view, GLuint thingDepths) const;

  Selection mirrored_;  // Beyond the walls, so that the water meets them squarely.
  Selection drops_;     // In 3D, where each is drawn by itself.
  Selection foamy_;
  gl::Texture noise_;  // Random texels, in three dimensions.
  gl::RenderTarget nearness_{GL_R32F, GL_DEPTH_COMPONENT24};
  gl::RenderTarget halfFiltered_{GL_R32F};
  gl::RenderTarget valueColors_{GL_RGBA8, GL_DEPTH_COMPONENT24};  // Of the nearest particles.
  gl::RenderTarget field_{GL_RGBA16F, GL_RGBA16F};                // In 2D.
  gl::RenderTarget solidCover_{GL_RGBA8};                         // Likewise.
  gl::RenderTarget surface_{GL_RGBA16F};
  gl::RenderTarget spare_{GL_RGBA16F};  // Half-polished normals, or in 2D the light.
};

}  // namespace sphlab
