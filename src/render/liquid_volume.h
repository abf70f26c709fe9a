#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "gl/objects.h"
#include "render/view.h"

namespace sphlab {

// The 3D water spread on a coarse grid, so that shaders can follow any ray through it.
class LiquidVolume {
 public:
  // Cells are a spacing wide, or as much wider as keeps their number near what the quality allows.
  View::Volume fill(const Snapshot& snapshot, Quality quality);

 private:
  template <class ValueOf>
  void spread(const Snapshot& snapshot, ValueOf valueOf, const gl::Texture& texture);
  void blur(int stride, int length);

  glm::ivec3 counts_{0};
  std::vector<glm::vec4> cells_;
  std::vector<glm::vec4> spare_;
  std::vector<std::uint16_t> texels_;
  gl::Texture contents_;
  gl::Texture colors_;
};

}  // namespace sphlab
