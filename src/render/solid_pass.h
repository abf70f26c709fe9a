#pragma once

#include <map>

#include "render/view.h"

namespace sphlab {

// Draws obstacles, bodies, paddles and the emitters' nozzles.
class SolidPass {
 public:
  void draw(const View& view);

 private:
  struct Look {
    glm::vec3 paint;
    bool hasRim = false;       // In 2D.
    bool isPatterned = false;  // Which shows how it turns.
    bool hasPivot = false;
    glm::vec4 whole{0};  // The center and the extent of the solid that it is a part of.
  };
  struct LoadedMesh {
    explicit LoadedMesh(const Mesh& mesh);

    gl::Buffer corners;  // Of its triangles, each with a normal.
    gl::Buffer edges;    // A polygon's outline, back to its start.
    bool isInUse = true;
  };

  static void setLook(const gl::Program& program, const Shape& part, const Look& look);
  void drawRoundedBox(const View& view, const Shape& part, const Look& look);
  void drawMesh(const View& view, const Shape& part, const Look& look);

  std::map<std::uint64_t, LoadedMesh> meshes_;  // By checksum.
  gl::VertexArray meshLayout_;
  const gl::Program* boxProgram_ = nullptr;  // While it is in use.
};

}  // namespace sphlab
