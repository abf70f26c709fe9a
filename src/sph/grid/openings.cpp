#include "sph/grid/openings.h"

#include <algorithm>
#include <cmath>

#include "core/constants.h"
#include "core/parallel.h"
#include "core/vector.h"
#include "search/point_cloud.h"

namespace sphlab {
namespace {

// Along an axis of a cell. They are about a spacing apart.
int samplesAcross(int dimensions) {
  return dimensions == 2 ? 4 : 3;
}

bool isSamePlace(const Shape& a, const Shape& b) {
  return a.center == b.center && a.orientation == b.orientation && a.halfSize == b.halfSize &&
         a.radius == b.radius;
}

// The plane through the middle of a solid, across its thinnest direction. Water on one side of it
// must not share a node with water on the other.
class MiddleSheet {
 public:
  MiddleSheet(const Shape& shape, float spacing)
      : center_(shape.center),
        toLocal_(glm::mat3_cast(glm::conjugate(shape.orientation))),
        // A little larger than the solid, so that it seals against whatever that touches.
        halfSize_(shape.halfSize + shape.radius + kWallMargin * spacing) {
    for (int axis = 0; axis < shape.dimensions; ++axis)
      thin_ = halfSize_[axis] < halfSize_[thin_] ? axis : thin_;
  }

  // Whether a node could otherwise reach both sides. Balls, and capsules in 3D, are no walls.
  bool isNeeded(const Shape& shape, const Lattice& lattice) const {
    if (shape.radius > 0 && (shape.dimensions == 3 || shape.halfSize.x == 0)) return false;
    const float reach = glm::dot(glm::abs(glm::transpose(toLocal_)[thin_]), lattice.pitch);
    return halfSize_[thin_] < reach + lattice.spacing;
  }

  // For a local point: beyond the sheet's rim, or within the margin of it.
  bool isBeside(glm::vec3 point, float margin) const {
    point[thin_] = 0;
    return glm::any(glm::greaterThan(glm::abs(point), glm::max(halfSize_ - margin, 0.0F)));
  }

  glm::vec3 local(const glm::vec3& point) const { return toLocal_ * (point - center_); }
  float distanceFromPlane(const glm::vec3& point) const { return std::abs(local(point)[thin_]); }

  // Between two local points.
  bool separates(const glm::vec3& a, const glm::vec3& b) const {
    if ((a[thin_] < 0) == (b[thin_] < 0)) return false;
    const glm::vec3 crossing = glm::mix(a, b, a[thin_] / (a[thin_] - b[thin_]));
    return glm::all(glm::lessThanEqual(glm::abs(crossing), halfSize_));
  }

 private:
  glm::vec3 center_;
  glm::mat3 toLocal_;
  glm::vec3 halfSize_;
  int thin_ = 1;
};

// The share of a sample that water can fill. A crevice too narrow for a particle counts as solid.
float freeShareAt(const glm::vec3& point, std::span<const Solid* const> solids,
                  const Lattice& lattice) {
  Shape::Surface nearest{HUGE_VALF, {}};
  const float narrowest = 2 * kWallMargin * lattice.spacing;
  bool isCrevice = false;
  const auto meet = [&](const Shape::Surface& surface) {
    isCrevice |= nearest.distance + surface.distance < narrowest &&
                 glm::dot(nearest.normal, surface.normal) < -0.5F;
  };
  for (const Solid* solid : solids) {
    const Shape::Surface surface = solid->surfaceNear(point);
    meet(surface);
    if (surface.distance < nearest.distance) nearest = surface;
  }
  for (int axis = 0; axis < lattice.dimensions && nearest.distance < narrowest; ++axis) {
    const float inside = point[axis] - lattice.origin[axis];
    meet({inside, glm::mat3(1)[axis]});
    meet({lattice.pitch[axis] * static_cast<float>(lattice.cells[axis]) - inside,
          -glm::mat3(1)[axis]});
  }
  return isCrevice ? 0 : std::clamp(0.5F + nearest.distance / lattice.spacing, 0.0F, 1.0F);
}

}  // namespace

void Openings::update(const Lattice& lattice, std::span<const Solid> solids) {
  if (lattice != lattice_) {
    *this = {};
    lattice_ = lattice;
    flags_.resize(lattice.size);
    capacity_.assign(lattice.size, 0);
    for (int axis = 0; axis < lattice.dimensions; ++axis) openness_[axis].assign(lattice.size, 0);
    const glm::ivec3 nodes = lattice.cells + glm::ivec3(1, 1, lattice.dimensions - 2);
    parallelForEach(static_cast<std::size_t>(nodes.x) * nodes.y * nodes.z, [&](int k) {
      sumNode({k % nodes.x, k / nodes.x % nodes.y, k / nodes.x / nodes.y});
    });
  }
  for (std::size_t k = 0; k < std::max(solids.size(), shapes_.size()); ++k) {
    if (k < solids.size() && k < shapes_.size() && isSamePlace(solids[k], shapes_[k])) continue;
    if (k < shapes_.size()) listAround(shapes_[k]);
    if (k < solids.size()) listAround(solids[k]);
  }
  shapes_.assign(solids.begin(), solids.end());
  if (staleCells_.empty()) return;

  cells_.resize(lattice.size);
  bounds_.resize(solids.size());
  std::ranges::transform(solids, bounds_.begin(), [&](const Solid& solid) {
    return reachOf(solid.bounds(), lattice.spacing, 3);
  });
  parallelFor(staleCells_.size(), 32, [&](Range range, int) {
    for (std::size_t k = range.begin; k < range.end; ++k) sampleCell(staleCells_[k], solids);
  });
  parallelFor(staleNodes_.size(), 256, [&](Range range, int) {
    for (std::size_t k = range.begin; k < range.end; ++k) sumNode(staleNodes_[k]);
  });
  for (const glm::ivec3& place : staleNodes_) flags_[lattice.nodeAt(place)] &= ~kNodeListed;
  staleCells_.clear();
  staleNodes_.clear();
}

void Openings::listAround(const Shape& shape) {
  const Box box = reachOf(shape.bounds(), lattice_.spacing, 3);
  const glm::ivec3 low = lattice_.cellOf(toVector(box.min));
  const glm::ivec3 high = lattice_.cellOf(toVector(box.max));
  const auto list = [&](const glm::ivec3& place, std::uint8_t flag,
                        std::vector<glm::ivec3>& places) {
    std::uint8_t& flags = flags_[lattice_.nodeAt(place)];
    if ((flags & flag) == 0) places.push_back(place);
    flags |= flag;
  };
  for (int z = low.z; z <= high.z + lattice_.dimensions - 2; ++z) {
    for (int y = low.y; y <= high.y + 1; ++y) {
      for (int x = low.x; x <= high.x + 1; ++x) {
        list({x, y, z}, kNodeListed, staleNodes_);
        if (x <= high.x && y <= high.y && z <= high.z) list({x, y, z}, kCellListed, staleCells_);
      }
    }
  }
}

void Openings::sampleCell(const glm::ivec3& place, std::span<const Solid> solids) {
  const int dimensions = lattice_.dimensions;
  const glm::vec3 size(lattice_.pitch.x, lattice_.pitch.y, dimensions == 3 ? lattice_.pitch.z : 0);
  const glm::vec3 low = lattice_.origin + glm::vec3(place) * size;
  const float halfDiagonal = glm::length(size) / 2;
  std::uint8_t& flags = flags_[lattice_.nodeAt(place)];
  Cell& cell = cells_[lattice_.nodeAt(place)];
  flags &= kNodeListed;

  std::array<const Solid*, kMaxSolids> near;
  std::size_t nearCount = 0;
  for (std::size_t k = 0; k < solids.size(); ++k) {
    if (!bounds_[k].touches({toPoint(low), toPoint(low + size)})) continue;
    const float distance = solids[k].surfaceNear(low + size / 2.0F).distance;
    if (distance < halfDiagonal + lattice_.spacing / 2) near[nearCount++] = &solids[k];
    if (distance > -halfDiagonal) continue;
    flags |= kCut;
    cell = {};
    return;
  }
  if (nearCount == 0) return;

  flags |= kCut;
  const int across = samplesAcross(dimensions);
  const int samples = across * across * (dimensions == 3 ? across : 1);
  const auto placeOf = [&](int k) {
    return (glm::vec3(k % across, k / across % across, k / across / across) + 0.5F) /
           static_cast<float>(across);
  };
  const unsigned allCorners = (1U << lattice_.cornerCount()) - 1;
  cell.visible.fill(allCorners);
  for (const Solid* solid : std::span(near).first(nearCount)) {
    const MiddleSheet sheet(*solid, lattice_.spacing);
    if (!sheet.isNeeded(*solid, lattice_) ||
        sheet.distanceFromPlane(low + size / 2.0F) > halfDiagonal)
      continue;
    std::array<glm::vec3, 8> corners;
    for (int corner = 0; corner < lattice_.cornerCount(); ++corner)
      corners[corner] = sheet.local(low + glm::vec3(bitsOf(corner)) * size);
    for (int k = 0; k < samples; ++k) {
      const glm::vec3 sample = sheet.local(low + placeOf(k) * size);
      // Water beside a floating plank is in touch with both its faces.
      if (solid->isBody() && sheet.isBeside(sample, 2 * kWallMargin * lattice_.spacing)) continue;
      for (int corner = 0; corner < lattice_.cornerCount(); ++corner) {
        if (sheet.separates(sample, corners[corner])) cell.visible[k] &= ~(1U << corner);
      }
    }
  }

  std::array<float, 8> corners{};
  std::array<std::array<float, 8>, 3> edges{};
  for (int k = 0; k < samples; ++k) {
    const unsigned visible = cell.visible[k];
    if (visible != allCorners) flags |= kDivided;
    const float share =
        freeShareAt(low + placeOf(k) * size, std::span(near).first(nearCount), lattice_);
    if (share == 0 || visible == 0) continue;
    std::array<float, 8> weights{};
    float total = 0;
    for (int corner = 0; corner < lattice_.cornerCount(); ++corner)
      total += weights[corner] =
          (visible >> corner & 1) != 0 ? cornerWeight(corner, placeOf(k), dimensions) : 0;
    for (int corner = 0; corner < lattice_.cornerCount(); ++corner) {
      corners[corner] += share * weights[corner] / total;
      for (int axis = 0; axis < dimensions; ++axis) {
        const float other = weights[corner | 1 << axis];
        if (weights[corner] > 0 && other > 0)
          edges[axis][corner] += share * (weights[corner] + other) / total;
      }
    }
  }
  const float unit =
      Cell::kWhole * static_cast<float>(lattice_.cornerCount()) / static_cast<float>(samples);
  for (int corner = 0; corner < lattice_.cornerCount(); ++corner) {
    cell.corners[corner] = static_cast<std::uint16_t>(std::ceil(unit * corners[corner]));
    for (int axis = 0; axis < dimensions; ++axis)
      cell.edges[axis][corner] =
          static_cast<std::uint16_t>(std::ceil(unit / 2 * edges[axis][corner]));
  }
}

void Openings::sumNode(const glm::ivec3& place) {
  float capacity = 0;
  glm::vec3 openness(0);
  for (int corner = 0; corner < lattice_.cornerCount(); ++corner) {
    const glm::ivec3 cellPlace = place - bitsOf(corner);
    if (glm::clamp(cellPlace, glm::ivec3(0), lattice_.cells - 1) != cellPlace) continue;
    const std::uint32_t cell = lattice_.nodeAt(cellPlace);
    const bool isCut = (flags_[cell] & kCut) != 0;
    capacity += isCut ? static_cast<float>(cells_[cell].corners[corner]) : Cell::kWhole;
    for (int axis = 0; axis < lattice_.dimensions; ++axis) {
      if ((corner >> axis & 1) == 0)
        openness[axis] +=
            isCut ? static_cast<float>(cells_[cell].edges[axis][corner]) : Cell::kWhole;
    }
  }
  const float whole = Cell::kWhole * static_cast<float>(lattice_.cornerCount());
  capacity_[lattice_.nodeAt(place)] = capacity / whole;
  for (int axis = 0; axis < lattice_.dimensions; ++axis)
    openness_[axis][lattice_.nodeAt(place)] = 2 * openness[axis] / whole;
}

// A particle is at least a spacing from a middle sheet, so its nearest sample is on the same side.
unsigned Openings::visibleCorners(std::uint32_t cell, const glm::vec3& place) const {
  if (!isDivided(cell)) return (1U << lattice_.cornerCount()) - 1;
  const int across = samplesAcross(lattice_.dimensions);
  const glm::ivec3 sample = glm::min(glm::ivec3(place * static_cast<float>(across)), across - 1);
  return cells_[cell].visible[sample.x + across * (sample.y + across * sample.z)];
}

}  // namespace sphlab
