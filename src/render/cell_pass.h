#pragma once

#include <glm/vec3.hpp>
#include <vector>

#include "gl/objects.h"
#include "gl/program.h"
#include "render/camera.h"
#include "render/overlay.h"

namespace sphlab {

// Paints the occupied cells: as solid boxes, or as see-through squares on one layer.
class CellPass {
 public:
  CellPass();

  void draw(const Snapshot& snapshot, const Camera& camera, const Markings& markings);

 private:
  struct Instance {
    glm::vec3 center;
    std::uint32_t color;  // 0xAARRGGBB
  };

  gl::Program program_{"cell.vert", "cell.frag"};
  gl::VertexArray layout_;
  gl::Buffer buffer_;
  std::vector<Instance> instances_;
};

}  // namespace sphlab
