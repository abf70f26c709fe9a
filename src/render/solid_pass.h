#pragma once

#include <optional>

#include "gl/objects.h"
#include "gl/program.h"
#include "render/camera.h"
#include "session/snapshot.h"

namespace sphlab {

// Draws obstacles, bodies, paddles and the emitters' nozzles.
class SolidPass {
 public:
  void draw(const Snapshot& snapshot, const Camera& camera, std::optional<std::size_t> lit) const;

 private:
  void drawShape(const Shape& shape, const Box& tank, glm::vec3 color, bool striped) const;

  gl::Program program_{"solid.vert", "solid.frag"};
  gl::VertexArray noVertices_;
};

}  // namespace sphlab
