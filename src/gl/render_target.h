#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <vector>

#include "gl/objects.h"

namespace sphlab::gl {

// What is being drawn into: 0 for the window.
GLuint boundFramebuffer();

// Textures to draw into.
class RenderTarget {
 public:
  // Takes up to two color formats, and GL_DEPTH_COMPONENT24 last for a depth buffer. Depths, which
  // are that and GL_R32F, are never interpolated.
  RenderTarget(std::initializer_list<GLint> formats) : formats_(formats) {}

  // Makes it the viewport, cleared to 0.
  void begin(glm::ivec2 size);

  // Copies the first texture to the window. Drawing then goes to the window, while pixels are still
  // read from here.
  void copyToWindow() const;

  GLuint texture(std::size_t which = 0) const { return textures_[which].name(); }

 private:
  std::vector<GLint> formats_;
  std::array<Texture, 3> textures_;
  Object<glGenFramebuffers, glDeleteFramebuffers> framebuffer_;
  glm::ivec2 size_{0};
};

}  // namespace sphlab::gl
