#pragma once

#include <span>

#include "render/view.h"

namespace sphlab {

// The shaders fade things out toward these limits, so the particles beyond need not be sent.
inline constexpr float kLeastFoam = 0.03F;        // Above it, a particle has specks.
inline constexpr float kJoinedFullness = 0.8F;    // Below it, a particle may be a drop.
inline constexpr float kMirroredFullness = 0.6F;  // Above it, a particle has images in the walls.

// Particles on the GPU, for vertex shaders that include particle.glsl.
class ParticleBatch {
 public:
  ParticleBatch();

  // `roles` may be empty.
  void upload(std::span<const Point> particles, std::span<const Snapshot::Tag> tags,
              std::span<const Role> roles = {});

  // These take the program in use. `radius` is in m.
  void draw(const View& view, const gl::Program& program, float radius) const;
  // The same, with what they give added up.
  void add(const View& view, const gl::Program& program, float radius) const;
  // Each particle several times, as points that stay small.
  void drawCopies(const View& view, const gl::Program& program, float radius, int copies) const;

 private:
  // A stretch of the particles, which lie close together since they are in spatial order.
  struct Stretch {
    glm::vec3 middle;
    GLint first;
    GLsizei count;
  };

  bool needsQuads(const View& view, float radius) const;
  void prepare(const View& view, const gl::Program& program, float radius, bool asQuads) const;

  gl::VertexArray layout_;
  gl::Buffer particles_;
  gl::Buffer tags_;
  gl::Buffer roles_;
  gl::Buffer scattered_;  // Their indices, with neighbors far apart.
  GLsizei count_ = 0;
  std::vector<Stretch> stretches_;
  float largestSprite_ = 1;  // Pixels across.
};

// Draws each particle as a lit ball.
void drawSprites(const View& view, const ParticleBatch& particles);

}  // namespace sphlab
