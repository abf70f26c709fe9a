#include "sph/grid/standing_walls.h"

#include <algorithm>
#include <optional>

#include "core/vector.h"
#include "sph/grid/cell_survey.h"

namespace sphlab {
namespace {

constexpr float kElbowRoom = 0.3F;  // From all walls, where water can pass. In spacings.

// The steps from a place in a lattice to itself and those around it.
int wayCount(const Lattice& lattice) {
  return lattice.dimensions == 2 ? 9 : 27;
}
glm::vec3 wayAt(int k) {
  return {k % 3 - 1, k / 3 % 3 - 1, (k / 9 + 1) % 3 - 1};
}

enum class Side { kOwn, kBehindWall };

// The middle of a channel that lies along `way`, if the node is one of those nearest to it.
std::optional<glm::vec3> channelAhead(const glm::vec3& node, const glm::vec3& way, Side side,
                                      const Lattice& lattice, CuttingParts walls) {
  const float facing = side == Side::kOwn ? 0.9F : 0.5F;  // Of the far wall, as a cosine.
  const float stride = lattice.spacing / 8;
  const int strides = static_cast<int>(glm::dot(glm::abs(way), lattice.pitch) / 2 / stride) + 1;
  bool hasArrived = side == Side::kOwn;
  for (int k = 0; k <= strides; ++k) {
    const glm::vec3 point = node + static_cast<float>(k) * stride * way;
    const auto [distance, normal] = nearestSurface(walls, point);
    hasArrived |= distance < 0;
    if (hasArrived && distance > 0.4F * lattice.spacing && glm::dot(normal, way) < -facing)
      return point;
  }
  return std::nullopt;
}

// The nearest place that is clear of all walls. Else each might put the node on another side.
glm::vec3 clearPlaceNear(const glm::vec3& node, const Lattice& lattice, CuttingParts walls) {
  const float stride = kElbowRoom * lattice.spacing;
  const glm::vec3 inset = glm::vec3(1, 1, lattice.dimensions - 2) * lattice.spacing / 2.0F;
  const glm::vec3 low = lattice.origin + inset;
  const glm::vec3 high = lattice.origin + lattice.pitch * glm::vec3(lattice.cells) - inset;
  const float depth = -nearestSurface(walls, node).distance;
  if (depth <= -stride) return node;
  for (int ring = std::max(0, static_cast<int>(depth / stride)); ring < 10; ++ring) {
    glm::vec3 best = node;
    float mostRoom = stride;
    for (int k = 0; k < wayCount(lattice); ++k) {
      const glm::vec3 way = noLongerThan(1, wayAt(k));
      const glm::vec3 place = glm::clamp(node + static_cast<float>(ring) * stride * way, low, high);
      if (const float room = nearestSurface(walls, place).distance; room > mostRoom) {
        best = place;
        mostRoom = room;
      }
    }
    if (mostRoom > stride) return best;
  }
  return node;
}

// The place whose water a node belongs to. A channel may pass between the nodes, so it takes the
// nearest from the water outside it, but none that a particle out there depends on.
glm::vec3 viewpointOf(const glm::vec3& node, const Lattice& lattice, CuttingParts walls) {
  for (const CuttingPart* wall : walls) {
    const auto [distance, normal] = wall->surfaceNear(node);
    if (distance > kWallsTouch * lattice.spacing) continue;
    if (const auto own = channelAhead(node, normal, Side::kOwn, lattice, walls)) {
      if (distance < kElbowRoom * lattice.spacing) return *own;
    } else if (const auto behind = channelAhead(node, -normal, Side::kBehindWall, lattice, walls)) {
      return *behind;
    }
  }
  return walls.size() > 1 ? clearPlaceNear(node, lattice, walls) : node;
}

// Whether water can go straight from one to the other. It may start in a wall's skin.
bool isWayOpen(const glm::vec3& from, const glm::vec3& to, float spacing, CuttingParts walls) {
  const float atStart = nearestSurface(walls, from).distance;
  const float least =
      std::min(kElbowRoom * spacing, atStart + (atStart < 0 ? 0.005F : -0.02F) * spacing);
  return std::ranges::all_of(std::array{0.04F, 0.25F, 0.5F, 0.75F}, [&](float share) {
    return nearestSurface(walls, glm::mix(from, to, share)).distance >= least;
  });
}

}  // namespace

float wallReachOf(const Lattice& lattice) {
  return glm::length(lattice.cellSize());
}

SampleCorners hiddenByWalls(const Lattice& lattice, const glm::ivec3& cell, CuttingParts walls) {
  CellSurvey::Shifts shifts{};
  for (int corner = 0; corner < lattice.cornerCount(); ++corner) {
    const glm::vec3 node = lattice.pointOf(cell + bitsOf(corner)) + nodeNudgeOf(lattice);
    shifts[corner] = viewpointOf(node, lattice, walls) - node;
  }
  const auto surveyFrom = [&](const glm::vec3& offset) {
    CellSurvey survey(lattice, lattice.pointOf(cell), walls, offset);
    for (const CuttingPart* wall : walls) survey.addShadows(*wall, shifts);
    return survey;
  };
  const CellSurvey own = surveyFrom(glm::vec3(0));
  SampleCorners hidden;
  std::copy_n(own.hidden.begin(), hidden.size(), hidden.begin());
  if (hidden == SampleCorners{} || (walls.size() == 1 && walls[0]->mesh == nullptr)) return hidden;

  // A sample also sees what those next to it see, in this cell or beyond.
  const Box tank{toPoint(lattice.origin),
                 toPoint(lattice.origin + lattice.pitch * glm::vec3(lattice.cells))};
  for (int n = 0; n < wayCount(lattice); ++n) {
    const glm::vec3 way = wayAt(n);
    if (way == glm::vec3(0) || glm::length(way) > 1.5F) continue;
    const CellSurvey next =
        surveyFrom(way * lattice.pitch / static_cast<float>(samplesAcross(lattice.dimensions)));
    for (int k = 0; k < sampleCount(lattice.dimensions); ++k) {
      const glm::vec3 from = own.pointOf(k);
      const glm::vec3 to = next.pointOf(k);
      if ((hidden[k] & ~next.hidden[k]) != 0 && own.nearest[k] > -lattice.spacing / 2 &&
          next.nearest[k] > kElbowRoom * lattice.spacing &&
          tank.touches({toPoint(to), toPoint(to)}) && isWayOpen(from, to, lattice.spacing, walls))
        hidden[k] &= next.hidden[k];
    }
  }
  return hidden;
}

}  // namespace sphlab
