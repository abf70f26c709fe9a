#pragma once

#include <glad/gl.h>

#include <glm/mat4x4.hpp>
#include <span>
#include <string_view>

namespace sphlab::gl {

class Program {
 public:
  // From two files of shaders/, which may #include others. `definitions` follows their first line.
  // Throws with the driver's log.
  Program(std::string_view vertexFile, std::string_view fragmentFile,
          std::string_view definitions = {});
  ~Program() { glDeleteProgram(name_); }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  void use() const { glUseProgram(name_); }

  // The program must be in use.
  void set(const char* uniform, int value) const { glUniform1i(find(uniform), value); }
  void set(const char* uniform, float value) const { glUniform1f(find(uniform), value); }
  void set(const char* uniform, glm::vec2 value) const { glUniform2fv(find(uniform), 1, &value.x); }
  void set(const char* uniform, glm::vec3 value) const { glUniform3fv(find(uniform), 1, &value.x); }
  void set(const char* uniform, glm::vec4 value) const { glUniform4fv(find(uniform), 1, &value.x); }
  void set(const char* uniform, const glm::mat4& value) const {
    glUniformMatrix4fv(find(uniform), 1, GL_FALSE, &value[0].x);
  }
  void set(const char* uniform, std::span<const glm::vec3> values) const {
    glUniform3fv(find(uniform), static_cast<GLsizei>(values.size()), &values[0].x);
  }
  // Gives samplers their textures, on the units after `lastUnit`. Unit 0 is left to the caller.
  void bind(std::initializer_list<std::pair<const char*, GLuint>> samplers, int lastUnit = 0,
            GLenum kind = GL_TEXTURE_2D) const;

 private:
  GLint find(const char* uniform) const { return glGetUniformLocation(name_, uniform); }

  GLuint name_;
};

}  // namespace sphlab::gl
