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

void attach(GLuint program, GLenum stage, std::string_view file, std::string_view definitions) {
  constexpr std::string_view kInclude = "#include \"";
  std::string source(contentsOf(embeddedShaders(), file));
  source.insert(source.find('\n') + 1, definitions);
  for (std::size_t at = 0; (at = source.find(kInclude, at)) != std::string::npos;) {
    const std::size_t name = at + kInclude.size();
    const std::size_t end = source.find('"', name);
    source.replace(at, end + 1 - at,
                   contentsOf(embeddedShaders(), source.substr(name, end - name)));
  }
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

Program::Program(std::string_view vertexFile, std::string_view fragmentFile,
                 std::string_view definitions)
    : name_(glCreateProgram()) {
  attach(name_, GL_VERTEX_SHADER, vertexFile, definitions);
  attach(name_, GL_FRAGMENT_SHADER, fragmentFile, definitions);
  glLinkProgram(name_);
  require(name_, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, fragmentFile);
}

void Program::bind(std::initializer_list<std::pair<const char*, GLuint>> samplers, int lastUnit,
                   GLenum kind) const {
  for (const auto& [sampler, texture] : samplers) {
    glActiveTexture(GL_TEXTURE0 + ++lastUnit);
    glBindTexture(kind, texture);
    set(sampler, lastUnit);
  }
  glActiveTexture(GL_TEXTURE0);
}

}  // namespace gl
}  // namespace sphlab
