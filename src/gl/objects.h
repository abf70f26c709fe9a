#pragma once

#include <glad/gl.h>

namespace sphlab::gl {

// Owns one OpenGL object. The arguments are the loader's function pointers.
template <auto& Generate, auto& Delete>
class Object {
 public:
  Object() { Generate(1, &name_); }
  ~Object() { Delete(1, &name_); }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using Texture = Object<glGenTextures, glDeleteTextures>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;

}  // namespace sphlab::gl
