#include "sph/probes/probe.h"

#include <glm/geometric.hpp>

namespace sphlab {

Gate::Gate(const Probe& probe, int dimensions) : corner(probe.at) {
  const glm::vec3 way = probe.to - probe.at;
  sides[0] = dimensions == 2 ? way : way.y == 0 ? glm::vec3(way.x, 0, 0) : glm::vec3(0, way.y, 0);
  sides[1] = way - sides[0];
  const glm::vec3 across = glm::cross(sides[0], dimensions == 2 ? glm::vec3(0, 0, 1) : sides[1]);
  if (glm::length(across) == 0) return;
  // A gate that faces the front has no right side, so z stands in for x.
  const glm::vec3 right = dimensions == 3 && way.z == 0 ? glm::vec3(0, 0, way.y)  //
                                                        : glm::vec3(way.y, -way.x, 0);
  normal = glm::normalize(glm::dot(across, right) < 0 ? -across : across);
}

}  // namespace sphlab
