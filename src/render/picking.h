#pragma once

#include <optional>

#include "render/camera.h"
#include "sim/snapshot.h"

namespace sphlab {

// The frontmost particle that is drawn within `slack` window units of `screen`.
std::optional<std::size_t> pickParticle(const Snapshot& snapshot, const Camera& camera,
                                        glm::vec2 screen, float slack);

}  // namespace sphlab
