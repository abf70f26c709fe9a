#pragma once

#include <vector>

#include "world/simulation.h"

namespace sphlab {

// Water in motion, which a scene can start from in place of its blocks. It leaves out the solvers'
// warm starts, so that it means the same to every version.
struct SavedWater {
  static constexpr std::size_t kMostParticles = 500'000;

  struct Body {
    glm::vec3 center;    // m. It names the body, since a scene's solids can be erased or reordered.
    glm::vec3 velocity;  // m/s
    glm::vec3 spin;      // rad/s
  };

  double spacing = 0;  // m
  std::vector<NewParticle> particles;
  std::vector<Body> bodies;
  double paddleSeconds = 0;  // For which the paddles have swung.
};

// The scene's saved water. Null if it has none, or if its settings ask for another resolution.
const SavedWater* savedWaterOf(const Scene& scene);

// The present set-up with the water as it stands. Throws InputError if there is too much of it.
Scene setUpWithWater(const Simulation& simulation);

// Sets solids that have just been made from their plans moving as they were.
void resumeSolids(const SavedWater& water, std::span<Solid> solids);

}  // namespace sphlab
