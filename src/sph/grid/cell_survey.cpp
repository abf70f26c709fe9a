#include "sph/grid/cell_survey.h"

#include <algorithm>
#include <cmath>

#include "core/constants.h"

namespace sphlab {
namespace {

// The plane through the middle of a rounded box, across its thinnest direction.
struct MiddleSheet {
  MiddleSheet(const Shape& shape, float spacing)
      // A little larger than the solid, so that it seals against whatever that touches.
      : halfSize(shape.halfSize + shape.radius + kWallMargin * spacing) {
    for (int axis = 0; axis < shape.dimensions; ++axis)
      thin = halfSize[axis] < halfSize[thin] ? axis : thin;
  }

  glm::vec3 halfSize;
  int thin = 1;
};

}  // namespace

CellSurvey::CellSurvey(const Lattice& lattice, const glm::vec3& low, CuttingParts parts,
                       const glm::vec3& offset)
    : lattice_(lattice),
      parts_(parts),
      places_(samplePlaces(lattice.dimensions)),
      count_(sampleCount(lattice.dimensions)),
      low_(low),
      offset_(offset),
      size_(lattice.cellSize()) {
  nearest.fill(HUGE_VALF);
  second.fill(HUGE_VALF);
}

void CellSurvey::addDistances(const CuttingPart& part) {
  meet(part, frameOf(part));
}

void CellSurvey::addShadows(const CuttingPart& part, const Shifts& shifts) {
  const Frame frame = frameOf(part);
  meet(part, frame);
  if (part.mesh != nullptr) return shadeByMesh(part, frame, shifts);
  shadeByRoundedBox(part, frame, shifts);
}

CellSurvey::Frame CellSurvey::frameOf(const Shape& part) const {
  const glm::mat3 toLocal = glm::mat3_cast(glm::conjugate(part.orientation));
  const glm::mat3 edges(toLocal[0] * size_.x, toLocal[1] * size_.y, toLocal[2] * size_.z);
  return {toLocal, toLocal * (low_ + nodeNudgeOf(lattice_) - part.center), edges,
          places_.mapped(edges, (part.center - low_ - offset_) / lattice_.pitch)};
}

void CellSurvey::meet(const Shape& part, const Frame& frame) {
  SamplePoints::Values distances = frame.samples.distancesTo(part);
  for (int k = 0; k < count_ && part.mesh != nullptr; ++k)
    distances[k] = part.surfaceNearOwn(frame.samples.at(k)).distance;
#pragma omp simd
  for (std::size_t k = 0; k < distances.size(); ++k) {
    second[k] = std::min(second[k], std::max(nearest[k], distances[k]));
    nearest[k] = std::min(nearest[k], distances[k]);
  }
}

void CellSurvey::shadeByRoundedBox(const CuttingPart& box, const Frame& frame,
                                   const Shifts& shifts) {
  const int count = (count_ + 3) / 4 * 4;
  const SamplePoints& local = frame.samples;
  // Balls, and capsules in 3D, are no walls. Nor does a node reach through a thick one.
  if (box.radius > 0 && (box.dimensions == 3 || box.halfSize.x == 0)) return;
  const MiddleSheet sheet(box, lattice_.spacing);
  const glm::vec3 half = sheet.halfSize;
  const int thin = sheet.thin;
  if (half[thin] >= std::abs(frame.edges[0][thin]) + std::abs(frame.edges[1][thin]) +
                        std::abs(frame.edges[2][thin]) + lattice_.spacing)
    return;
  const int u = (thin + 1) % 3;
  const int v = (thin + 2) % 3;
  const float halfU = half[u];
  const float halfV = half[v];
  const float margin = kWallMargin * lattice_.spacing;
  const glm::vec3 within =
      box.isLonePlank ? glm::max(half - 2 * margin, 0.0F) : glm::vec3(HUGE_VALF);
  const float withinU = within[u];
  const float withinV = within[v];
  const bool mayAbut =
      !box.isLonePlank && !(parts_.size() == 1 && isClear(low_, lattice_.spacing, box) &&
                            isClear(low_ + size_, lattice_.spacing, box));
  const SamplePoints::Values& heights = local.axes[thin];
  const auto [lowest, highest] = std::minmax_element(heights.begin(), heights.begin() + count_);
  for (int corner = 0; corner < lattice_.cornerCount(); ++corner) {
    const glm::vec3 end = frame.at(bitsOf(corner), shifts[corner]);
    const glm::vec3 to(end[thin], end[u], end[v]);
    const bool isBelow = to.x < 0;
    if (isBelow ? *highest < 0 : *lowest >= 0) continue;
#pragma omp simd
    for (int k = 0; k < count; ++k) {
      const float share = heights[k] / (heights[k] - to.x);
      const float atU = local.axes[u][k];
      const float atV = local.axes[v][k];
      // How far the sample, and where its line meets the plane, are outside their bounds.
      const float besideU = std::abs(atU) - withinU;
      const float besideV = std::abs(atV) - withinV;
      const float pastU = std::abs(atU + share * (to.y - atU)) - halfU;
      const float pastV = std::abs(atV + share * (to.z - atV)) - halfV;
      const bool isAcross = (heights[k] < 0) != isBelow;
      const bool crosses = isAcross && besideU <= 0 && besideV <= 0 && pastU <= 0 && pastV <= 0;
      hidden[k] |= crosses ? 1U << corner : 0;
    }
    if (!mayAbut) continue;
    // Where the wall all but touches something, its sheet goes on into that, but not through it.
    for (int k = 0; k < count_; ++k) {
      if ((heights[k] < 0) == isBelow || (hidden[k] >> corner & 1) != 0) continue;
      const glm::vec3 crossing = glm::mix(local.at(k), end, heights[k] / (heights[k] - to.x));
      const glm::vec3 edge = glm::clamp(crossing, -box.halfSize, box.halfSize);
      const glm::vec3 outward = box.orientation * (crossing - edge);
      if (!isClear(box.center + box.orientation * edge, box.radius + 2 * margin, box) &&
          !isClear(box.center + box.orientation * crossing, margin, box, outward))
        hidden[k] |= 1U << corner;
    }
  }
}

// Whether a point is so far, in m, from the tank's walls and the other parts. A part does not count
// if the point has passed it, going that way.
bool CellSurvey::isClear(const glm::vec3& point, float margin, const Shape& skipped,
                         const glm::vec3& going) const {
  const glm::vec3 inside = point - lattice_.origin;
  const glm::vec3 toWalls = glm::min(inside, lattice_.pitch * glm::vec3(lattice_.cells) - inside);
  return std::min({toWalls.x, toWalls.y, lattice_.dimensions == 3 ? toWalls.z : margin}) >=
             margin &&
         std::ranges::none_of(parts_, [&](const Shape* part) {
           if (part == &skipped) return false;
           const auto [distance, normal] = part->surfaceNear(point);
           return distance < (glm::dot(normal, going) > 0.5F * glm::length(going) ? 0 : margin);
         });
}

// Corners and samples look from the nearest place where a particle could be.
void CellSurvey::shadeByMesh(const CuttingPart& mesh, const Frame& frame, const Shifts& shifts) {
  const float spacing = lattice_.spacing;
  struct Eye {
    glm::vec3 point;  // In the mesh's own coordinates.
    float room;       // Negative if it is blind.
  };
  const auto eyeAt = [&](glm::vec3 point) {
    Shape::Surface surface = mesh.surfaceNearOwn(point);
    const bool isBuried = surface.distance < 0;
    for (int tries = 0; tries < 3 && surface.distance < 0.3F * spacing; ++tries) {
      point += (spacing / 2 - surface.distance) * surface.normal;
      surface = mesh.surfaceNearOwn(point);
    }
    // From under a wall that stands on something, it would see both sides.
    const bool isBlind = isBuried && !isClear(mesh.center + mesh.orientation * point, 0, mesh);
    return Eye{point, isBlind ? -1 : surface.distance};
  };
  // No wall is thin enough to hide in a step's overshoot.
  const auto sees = [&](const Eye& from, const Eye& to) {
    if (from.room < 0 || to.room < 0) return false;
    const float overshoot = 0.6F * spacing;
    const float length = glm::distance(from.point, to.point);
    for (float along = from.room + overshoot; along < length - to.room;) {
      const float room =
          mesh.surfaceNearOwn(glm::mix(from.point, to.point, along / length)).distance;
      if (room < 0) return false;
      along += room + overshoot;
    }
    return true;
  };

  const int cornerCount = lattice_.cornerCount();
  const glm::vec3 inset = size_ / lattice_.pitch / lattice_.pitch * (spacing / 2);  // In cells.
  const glm::vec3 cell = glm::round((low_ - lattice_.origin) / lattice_.pitch);
  std::array<Eye, 8> eyes{};
  std::array<unsigned, 8> hiddenFrom{};
  for (int corner = 0; corner < cornerCount; ++corner) {
    const glm::vec3 place = glm::clamp(glm::vec3(bitsOf(corner)), inset - cell,
                                       glm::vec3(lattice_.cells) - inset - cell);
    const bool isShifted = shifts[corner] != glm::vec3(0);
    eyes[corner] = eyeAt(frame.at(isShifted ? glm::vec3(bitsOf(corner)) : place, shifts[corner]));
    for (int other = 0; other < corner; ++other) {
      if (sees(eyes[other], eyes[corner])) continue;
      hiddenFrom[corner] |= 1U << other;
      hiddenFrom[other] |= 1U << corner;
    }
  }
  const bool mayJoin = mesh.stands && parts_.size() > 1;
  if (!mayJoin && hiddenFrom == std::array<unsigned, 8>{}) return;
  for (int k = 0; k < count_; ++k) {
    const Eye eye = eyeAt(frame.samples.at(k));
    if (mayJoin) {
      for (int corner = 0; corner < cornerCount; ++corner)
        hidden[k] |= sees(eye, eyes[corner]) ? 0 : 1U << corner;
      continue;
    }
    // It is quicker to go by what the nearest corner on the sample's side sees.
    const glm::ivec3 half(1.9F * places_.at(k));
    const int first = half.x + 2 * half.y + 4 * half.z;
    int flips = 0;
    while (flips < cornerCount && !sees(eye, eyes[first ^ flips])) ++flips;
    hidden[k] |= flips < cornerCount ? hiddenFrom[first ^ flips] : (1U << cornerCount) - 1;
  }
}

bool CellSurvey::isCrevice(const glm::vec3& point) const {
  const float narrowest = 2 * kWallMargin * lattice_.spacing;
  Shape::Surface closest{HUGE_VALF, {}};
  const auto faces = [&](const Shape::Surface& surface) {
    return closest.distance + surface.distance < narrowest &&
           glm::dot(closest.normal, surface.normal) < -0.5F;
  };
  for (const CuttingPart* part : parts_) {
    const Shape::Surface surface = part->surfaceNear(point);
    if (faces(surface)) return true;
    if (surface.distance < closest.distance) closest = surface;
  }
  const glm::vec3 inside = point - lattice_.origin;
  const glm::vec3 left = lattice_.pitch * glm::vec3(lattice_.cells) - inside;
  for (int axis = 0; axis < lattice_.dimensions; ++axis) {
    if (faces({inside[axis], glm::mat3(1)[axis]}) || faces({left[axis], -glm::mat3(1)[axis]}))
      return true;
  }
  return false;
}

}  // namespace sphlab
