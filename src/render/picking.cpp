#include "render/picking.h"

#include <glm/geometric.hpp>
#include <limits>

#include "fluid/vector.h"

namespace sphlab {

std::optional<std::size_t> pickParticle(const Snapshot& snapshot, const Camera& camera,
                                        glm::vec2 screen, float slack) {
  // The line of sight, and the width of the slack along it, both grow linearly with depth.
  const float near = camera.nearestDepth();
  const float far = camera.targetDepth();
  const glm::vec3 abovePlane(0, 0, snapshot.dimensions == 2 ? far - near : 0);
  const glm::vec3 start = camera.toWorld(screen, near) + abovePlane;
  const glm::vec3 along = camera.toWorld(screen, far) - start;
  const glm::vec3 alongPerLength = along / glm::dot(along, along);
  const float nearSlack = slack / camera.scaleAt(near);
  const float farSlack = slack / camera.scaleAt(far);

  std::optional<std::size_t> best;
  float bestRank = std::numeric_limits<float>::infinity();
  for (std::size_t i = 0; i < snapshot.particles.size(); ++i) {
    const glm::vec3 offset = toVector(snapshot.particles[i]) - start;
    const float share = glm::dot(offset, alongPerLength);
    const glm::vec3 aside = offset - share * along;
    const float reach = snapshot.spacing / 2 + nearSlack + share * (farSlack - nearSlack);
    if (share < 0 || glm::dot(aside, aside) > reach * reach) continue;
    const float rank = snapshot.dimensions == 2 ? glm::dot(aside, aside) : share;
    if (rank < bestRank) {
      bestRank = rank;
      best = i;
    }
  }
  return best;
}

}  // namespace sphlab
