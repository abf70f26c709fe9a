#pragma once

#include <map>
#include <string>

#include "gl/program.h"
#include "gl/render_target.h"
#include "render/overlay.h"
#include "render/quality.h"

namespace sphlab {

// The distance between the rulings of the tank's walls, in m.
double gridStep(const Box& tank);

Rgb backdropOf(Theme theme);
glm::vec3 towardSun(const glm::vec3& up);

// What the passes keep from picture to picture.
struct Workshop {
  std::map<std::string, gl::Program> programs;  // Each is compiled when it is first used.
  gl::VertexArray noVertices;
};

// A snapshot as seen from one place, and where to draw it. Every pass takes one.
struct View {
  // The textures that light.glsl reads. All 0 for no shadows.
  struct SunMaps {
    glm::mat4 fromWorld{1};
    GLuint solidShade = 0;
    GLuint waterColumn = 0;
    GLuint caustics = 0;
  };

  // The 3D water, as volume.glsl reads it. All 0 where no pass needs it.
  struct Volume {
    GLuint contents = 0;
    GLuint colors = 0;
    float cell = 0;       // m
    float dyedShare = 0;  // Of the particles.
    float agitation = 0;  // How rippled it is drawn, from 0 when it is still or thick to 1.
  };

  Workshop& workshop;
  const Snapshot& snapshot;
  const Markings& markings;
  Quality quality;
  glm::mat4 toView;
  glm::mat4 projection;
  float focusDepth;  // Of what the camera looks at, in m.
  GLuint framebuffer;
  glm::ivec4 pixels;  // The OpenGL viewport.
  Volume volume = {};
  bool tracesDyes = false;  // Else a shader leaves out all that dyes need.
  SunMaps sunMaps = {};
  GLuint waterAbove = 0;  // In 2D, as flat_depth.frag writes it. 0 for none.

  bool isFlat() const { return snapshot.dimensions == 2; }
  bool hasSolids() const { return !snapshot.solids.empty() || !snapshot.emitters.empty(); }
  glm::ivec2 size() const { return {pixels.z, pixels.w}; }
  glm::vec3 tankMiddle() const;
  float tankSize() const;  // Its diagonal, in m.
  glm::vec3 up() const;
  float depthOf(const glm::vec3& point) const { return -(toView * glm::vec4(point, 1)).z; }
  float pixelsPerMeter(float depth) const;
  // One of three values, from the lowest quality to the highest.
  template <class T>
  T byQuality(T low, T medium, T full) const {
    return std::array{low, medium, full}[static_cast<std::size_t>(quality)];
  }

  // Clears a target, and returns the same view drawn into that.
  View into(gl::RenderTarget& target, glm::ivec2 targetSize) const;
  // Goes back to drawing into this view's framebuffer.
  void resume() const;

  // Uses a program, with the uniforms that all passes share set.
  const gl::Program& use(std::string_view vertexFile, std::string_view fragmentFile) const;
  const gl::Program& useOnScreen(std::string_view fragmentFile) const {
    return use("screen.vert", fragmentFile);
  }
  // Runs a program from useOnScreen on every pixel.
  static void fill() { glDrawArrays(GL_TRIANGLES, 0, 3); }
  // In 2D: runs a program that starts from tank.vert.
  static void fillTank() { glDrawArrays(GL_TRIANGLE_STRIP, 0, 4); }
};

}  // namespace sphlab
