#include "sph/grid/cut_cell.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/constants.h"
#include "solids/point_batch.h"

namespace sphlab {
namespace {

// A value for each sample, and a spare one, so that loops over them vectorize.
constexpr int kSampleRoom = CutCell::kMostSamples + 1;
using SampleValues = std::array<float, kSampleRoom>;
// For the 8 corners, and then for the 4 edges along each axis.
using CellShares = std::array<float, 20>;

// What a sample gives to the corners that it sees and to the edges between those.
CellShares sharesOf(const std::array<float, 8>& cornerWeights, unsigned visible) {
  CellShares shares{};
  float total = 0;
  for (int corner = 0; corner < 8; ++corner)
    total += shares[corner] = (visible >> corner & 1) != 0 ? cornerWeights[corner] : 0;
  for (int corner = 0; corner < 8; ++corner) shares[corner] *= 1 / (total + 1e-30F);
#pragma GCC unroll 3
  for (int axis = 0; axis < 3; ++axis) {
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; ++corner) {
      if ((corner >> axis & 1) != 0) continue;
      const float own = shares[corner];
      const float other = shares[corner | 1 << axis];
      shares[8 + 4 * axis + CutCell::edgeFrom(corner, axis)] =
          own > 0 && other > 0 ? (own + other) / 2 : 0;
    }
  }
  return shares;
}

// Sets of corners have a bit for each.
unsigned nextAlong(int axis, unsigned corners) {
  const unsigned low = std::array{0x55U, 0x33U, 0x0FU}[axis];
  return (corners & low) << (1 << axis) | (corners >> (1 << axis) & low);
}

bool areJoinedByEdges(unsigned corners) {
  unsigned joined = corners & (~corners + 1);
  for (int round = 0; round < 6; ++round) joined |= corners & nextAlong(round % 3, joined);
  return joined == corners && corners != 0;
}

struct SampleTable {
  explicit SampleTable(int dimensions) : count(dimensions == 2 ? 16 : CutCell::kMostSamples) {
    const int across = dimensions == 2 ? 4 : 3;
    shares.reserve(count << (1 << dimensions));
    for (int k = 0; k < count; ++k) {
      const glm::ivec3 index(k % across, k / across % across, k / across / across);
      for (int axis = 0; axis < dimensions; ++axis)
        places.axes[axis][k] =
            (static_cast<float>(index[axis]) + 0.5F) / static_cast<float>(across);
      std::array<float, 8> weights{};
      for (int corner = 0; corner < 1 << dimensions; ++corner)
        weights[corner] = cornerWeight(corner, places.at(k), dimensions);
      for (unsigned visible = 0; visible < 1U << (1U << dimensions); ++visible)
        shares.push_back(sharesOf(weights, visible));
    }
  }

  int count;
  PointBatch<kSampleRoom> places{};  // From 0 to 1.
  std::vector<CellShares> shares;    // By sample, and then by the corners that it sees.
};

const SampleTable& sampleTableFor(int dimensions) {
  if (dimensions == 2) {
    static const SampleTable flat(2);
    return flat;
  }
  static const SampleTable deep(3);
  return deep;
}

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

class CellCutter {
 public:
  CellCutter(const Lattice& lattice, const glm::vec3& low,
             std::span<const CuttingPart* const> parts)
      : lattice_(lattice),
        parts_(parts),
        table_(sampleTableFor(lattice.dimensions)),
        low_(low),
        size_(lattice.pitch.x, lattice.pitch.y, lattice.dimensions == 3 ? lattice.pitch.z : 0),
        allCorners_((1U << lattice.cornerCount()) - 1) {
    hidden_.fill(0);
    nearest_.fill(HUGE_VALF);
    second_.fill(HUGE_VALF);
  }

  void addRoundedBox(const CuttingPart& box);
  void addMesh(const Shape& mesh);
  CutCell finish() const;

 private:
  // The cell in a part's own coordinates.
  struct Frame {
    glm::vec3 cornerOf(int corner) const { return low + edges * glm::vec3(bitsOf(corner)); }

    glm::vec3 low;
    glm::mat3 edges;
    PointBatch<kSampleRoom> samples;
  };

  glm::vec3 pointOf(int sample) const { return low_ + table_.places.at(sample) * size_; }
  Frame frameOf(const Shape& part) const;
  void meet(const SampleValues& distances);
  bool isClear(const glm::vec3& point, float margin, const Shape& skipped) const;
  bool isCrevice(const glm::vec3& point) const;

  const Lattice& lattice_;
  std::span<const CuttingPart* const> parts_;
  const SampleTable& table_;
  glm::vec3 low_;
  glm::vec3 size_;
  unsigned allCorners_;
  std::array<unsigned, kSampleRoom> hidden_;  // A bit for each corner.
  SampleValues nearest_;                      // The distance to a part.
  SampleValues second_;                       // And to the next.
};

CellCutter::Frame CellCutter::frameOf(const Shape& part) const {
  const glm::mat3 toLocal = glm::mat3_cast(glm::conjugate(part.orientation));
  const glm::mat3 edges(toLocal[0] * size_.x, toLocal[1] * size_.y, toLocal[2] * size_.z);
  // Round numbers put nodes right in the middle of a wall. Rounding must not pick their side anew
  // in each cell, so all are moved a hair in an odd direction.
  const glm::vec3 nudge = glm::vec3(0.0031F, 0.0013F, 0.0019F) * size_;
  return {toLocal * (low_ + nudge - part.center), edges,
          table_.places.mapped(edges, (part.center - low_) / lattice_.pitch)};
}

void CellCutter::meet(const SampleValues& distances) {
#pragma omp simd
  for (int k = 0; k < kSampleRoom; ++k) {
    second_[k] = std::min(second_[k], std::max(nearest_[k], distances[k]));
    nearest_[k] = std::min(nearest_[k], distances[k]);
  }
}

void CellCutter::addRoundedBox(const CuttingPart& box) {
  const int count = (table_.count + 3) / 4 * 4;
  const Frame frame = frameOf(box);
  const PointBatch<kSampleRoom>& local = frame.samples;
  meet(local.distancesTo(box));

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
  const SampleValues& heights = local.axes[thin];
  const auto [lowest, highest] =
      std::minmax_element(heights.begin(), heights.begin() + table_.count);
  for (int corner = 0; corner < lattice_.cornerCount(); ++corner) {
    const glm::vec3 end = frame.cornerOf(corner);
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
      hidden_[k] |= crosses ? 1U << corner : 0;
    }
    if (!mayAbut) continue;
    // Where the wall all but touches something, its sheet goes on into that.
    for (int k = 0; k < table_.count; ++k) {
      if ((heights[k] < 0) == isBelow || (hidden_[k] >> corner & 1) != 0) continue;
      const glm::vec3 crossing = glm::mix(local.at(k), end, heights[k] / (heights[k] - to.x));
      const auto isNear = [&](const glm::vec3& point, float reach) {
        return !isClear(box.center + box.orientation * point, reach, box);
      };
      if (isNear(glm::clamp(crossing, -box.halfSize, box.halfSize), box.radius + 2 * margin) &&
          isNear(crossing, margin))
        hidden_[k] |= 1U << corner;
    }
  }
}

// Whether a point is so far, in m, from the tank's walls and the other parts.
bool CellCutter::isClear(const glm::vec3& point, float margin, const Shape& skipped) const {
  const glm::vec3 inside = point - lattice_.origin;
  const glm::vec3 toWalls = glm::min(inside, lattice_.pitch * glm::vec3(lattice_.cells) - inside);
  return std::min({toWalls.x, toWalls.y, lattice_.dimensions == 3 ? toWalls.z : margin}) >=
             margin &&
         std::ranges::none_of(parts_, [&](const Shape* part) {
           return part != &skipped && part->surfaceNear(point).distance < margin;
         });
}

// Each corner looks from the nearest place where a particle could be. A sample sees what the
// nearest corner on its side sees.
void CellCutter::addMesh(const Shape& mesh) {
  const float spacing = lattice_.spacing;
  struct Eye {
    glm::vec3 point;  // In the mesh's own coordinates.
    float room;       // Negative if it is blind.
  };
  const auto eyeAt = [&](glm::vec3 point, Shape::Surface surface) {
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

  const Frame frame = frameOf(mesh);
  const int cornerCount = lattice_.cornerCount();
  const glm::vec3 inset = size_ / lattice_.pitch / lattice_.pitch * (spacing / 2);  // In cells.
  const glm::vec3 cell = glm::round((low_ - lattice_.origin) / lattice_.pitch);
  std::array<Eye, 8> eyes{};
  std::array<unsigned, 8> hiddenFrom{};
  for (int corner = 0; corner < cornerCount; ++corner) {
    const glm::vec3 place = glm::clamp(glm::vec3(bitsOf(corner)), inset - cell,
                                       glm::vec3(lattice_.cells) - inset - cell);
    const glm::vec3 point = frame.low + frame.edges * place;
    eyes[corner] = eyeAt(point, mesh.surfaceNearOwn(point));
    for (int other = 0; other < corner; ++other) {
      if (sees(eyes[other], eyes[corner])) continue;
      hiddenFrom[corner] |= 1U << other;
      hiddenFrom[other] |= 1U << corner;
    }
  }
  const bool isDivided = hiddenFrom != std::array<unsigned, 8>{};
  SampleValues distances{};
  for (int k = 0; k < table_.count; ++k) {
    const Shape::Surface surface = mesh.surfaceNearOwn(frame.samples.at(k));
    distances[k] = surface.distance;
    if (!isDivided) continue;
    const Eye eye = eyeAt(frame.samples.at(k), surface);
    const glm::ivec3 half(1.9F * table_.places.at(k));
    const int nearest = half.x + 2 * half.y + 4 * half.z;
    int flips = 0;
    while (flips < cornerCount && !sees(eye, eyes[nearest ^ flips])) ++flips;
    hidden_[k] |= flips < cornerCount ? hiddenFrom[nearest ^ flips] : allCorners_;
  }
  meet(distances);
}

// Between two parts, or a part and a wall, and too narrow for a particle.
bool CellCutter::isCrevice(const glm::vec3& point) const {
  const float narrowest = 2 * kWallMargin * lattice_.spacing;
  Shape::Surface nearest{HUGE_VALF, {}};
  const auto faces = [&](const Shape::Surface& surface) {
    return nearest.distance + surface.distance < narrowest &&
           glm::dot(nearest.normal, surface.normal) < -0.5F;
  };
  for (const CuttingPart* part : parts_) {
    const Shape::Surface surface = part->surfaceNear(point);
    if (faces(surface)) return true;
    if (surface.distance < nearest.distance) nearest = surface;
  }
  const glm::vec3 inside = point - lattice_.origin;
  const glm::vec3 left = lattice_.pitch * glm::vec3(lattice_.cells) - inside;
  for (int axis = 0; axis < lattice_.dimensions; ++axis) {
    if (faces({inside[axis], glm::mat3(1)[axis]}) || faces({left[axis], -glm::mat3(1)[axis]}))
      return true;
  }
  return false;
}

CutCell CellCutter::finish() const {
  const float spacing = lattice_.spacing;
  SampleValues across = second_;  // The distance to the next part or wall.
  for (int axis = 0; axis < lattice_.dimensions; ++axis) {
    const float first = low_[axis] - lattice_.origin[axis];
    const float size = size_[axis];
    const float whole = size * static_cast<float>(lattice_.cells[axis]);
#pragma omp simd
    for (int k = 0; k < kSampleRoom; ++k) {
      const float inside = first + size * table_.places.axes[axis][k];
      const float toWall = inside < whole - inside ? inside : whole - inside;
      across[k] = toWall < across[k] ? toWall : across[k];
    }
  }

  CutCell cell{};
  CellShares sums{};
  const auto add = [&](int sample, unsigned corners, float share) {
    const CellShares& shares = table_.shares[sample * (allCorners_ + 1) + corners];
#pragma omp simd
    for (std::size_t n = 0; n < sums.size(); ++n) sums[n] += share * shares[n];
  };
  for (int k = 0; k < table_.count; ++k) {
    const float open = std::min(0.5F + nearest_[k] / spacing, 1.0F);
    const bool isTight =
        open > 0 && nearest_[k] + across[k] < 2 * kWallMargin * spacing && isCrevice(pointOf(k));
    const unsigned seen = allCorners_ & ~hidden_[k];
    // Water that has no corner of its own must still feel a pressure, or it would sink.
    cell.visible[k] = static_cast<std::uint8_t>(seen != 0 || open <= 0 ? seen : allCorners_);
    cell.isDivided |= seen != allCorners_ || isTight;
    if (open <= 0 || isTight) continue;
    add(k, seen, open);
    if (seen == allCorners_) continue;
    for (int axis = 0; axis < lattice_.dimensions; ++axis)
      cell.parted[axis] |= ~seen & nextAlong(axis, seen);
    if (areJoinedByEdges(seen)) continue;
    // The channel's nodes would be sealed off. Through the least opening, they take on the pressure
    // around it.
    cell.inChannel |= seen;
    add(k, allCorners_, 1e-6F);
  }
  // Rounded up, so that the least opening stays one, but not by the sum's own error.
  const float unit = (1 - 1e-5F) * static_cast<float>(CutCell::kWhole * lattice_.cornerCount()) /
                     static_cast<float>(table_.count);
  const auto rounded = [&](float sum) {
    return static_cast<std::uint16_t>(static_cast<int>(unit * sum) + (sum > 0 ? 1 : 0));
  };
  std::transform(sums.begin(), sums.begin() + 8, cell.corners.begin(), rounded);
  for (std::size_t axis = 0; axis < 3; ++axis)
    std::transform(&sums[8 + 4 * axis], &sums[8 + 4 * axis] + 4, cell.edges[axis].begin(), rounded);
  return cell;
}

}  // namespace

CutCell cutCell(const Lattice& lattice, const glm::vec3& low,
                std::span<const CuttingPart* const> parts) {
  CellCutter cutter(lattice, low, parts);
  for (const CuttingPart* part : parts) {
    if (part->mesh != nullptr) {
      cutter.addMesh(*part);
    } else {
      cutter.addRoundedBox(*part);
    }
  }
  return cutter.finish();
}

}  // namespace sphlab
