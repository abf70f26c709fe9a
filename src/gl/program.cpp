#include "gl/program.h"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

#include "core/embedded_file.h"

namespace sphlab {

std::span<const EmbeddedFile> embeddedShaders();

namespace gl {
namespace {

void require(GLuint object, GLenum status, PFNGLGETSHADERIVPROC getStatus,
             PFNGLGETSHADERINFOLOGPROC getLog, std::string_view file) {
  GLint succeeded = GL_FALSE;
  getStatus(object, status, &succeeded);
  if (succeeded == GL_TRUE) return;
  std::array<char, 2048> log{};
  getLog(object, log.size(), nullptr, log.data());
  throw std::runtime_error(fmt::format("the OpenGL driver refused {}: {}", file, log.data()));
}

void attach(GLuint program, GLenum stage, std::string_view file) {
  const std::string_view source = contentsOf(embeddedShaders(), file);
  const char* const text = source.data();
  const auto length = static_cast<GLint>(source.size());
  const GLuint shader = glCreateShader(stage);
  glAttachShader(program, shader);
  glShaderSource(shader, 1, &text, &length);
  glCompileShader(shader);
  require(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, file);
  glDeleteShader(shader);  // It lives on while attached.
}

}  // namespace

Program::Program(std::string_view vertexFile, std::string_view fragmentFile)
    : name_(glCreateProgram()) {
  attach(name_, GL_VERTEX_SHADER, vertexFile);
  attach(name_, GL_FRAGMENT_SHADER, fragmentFile);
  glLinkProgram(name_);
  require(name_, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, fragmentFile);
}

void Program::bind(std::initializer_list<std::pair<const char*, GLuint>> samplers) const {
  int unit = 0;
  for (const auto& [sampler, texture] : samplers) {
    glActiveTexture(GL_TEXTURE0 + ++unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    set(sampler, unit);
  }
  glActiveTexture(GL_TEXTURE0);
}

}  // namespace gl
}  // namespace sphlab
