#include "sph/grid/openings.h"

#include <algorithm>
#include <bit>
#include <mutex>
#include <utility>

#include "core/parallel.h"
#include "core/vector.h"
#include "solids/mesh/mesh.h"
#include "sph/grid/standing_walls.h"

namespace sphlab {

bool Openings::Part::isSameAs(const Part& other) const {
  return center == other.center && orientation == other.orientation && halfSize == other.halfSize &&
         radius == other.radius && isLonePlank == other.isLonePlank && stands == other.stands &&
         meshChecksum == other.meshChecksum;
}

void Openings::update(const Lattice& lattice, std::span<const Solid> solids) {
  if (lattice != lattice_) {
    *this = {};
    lattice_ = lattice;
    flags_.resize(lattice.size);
    marks_.resize(lattice.size);
    CutCell& open = cells_.emplace_back();
    open.corners.fill(CutCell::kWhole);
    for (auto& edges : open.edges) edges.fill(CutCell::kWhole);
    capacity_.assign(lattice.size, 0);
    for (int axis = 0; axis < lattice.dimensions; ++axis) openness_[axis].assign(lattice.size, 0);
    const glm::ivec3 nodes = lattice.cells + glm::ivec3(1, 1, lattice.dimensions - 2);
    parallelForEach(static_cast<std::size_t>(nodes.x) * nodes.y * nodes.z, [&](int k) {
      sumNode({k % nodes.x, k / nodes.x % nodes.y, k / nodes.x / nodes.y});
    });
  }
  std::size_t count = 0;
  for (const Solid& solid : solids) {
    solid.forEachPart([&](const Shape& shape) {
      const Part part = partOf(solid, shape);
      const bool isNew = count == parts_.size();
      if (isNew) parts_.push_back(part);
      if (isNew || !part.isSameAs(parts_[count])) {
        if (part.low != parts_[count].low || part.high != parts_[count].high ||
            parts_[count].stands)
          listAround(parts_[count]);
        listAround(part);
      }
      parts_[count++] = part;
    });
  }
  for (; parts_.size() > count; parts_.pop_back()) listAround(parts_.back());
  if (staleCells_.empty()) return;

  rows_.resize(lattice.size);
  fillSlabs();
  resampleCells();
  parallelFor(staleNodes_.size(), 256, [&](Range range, int) {
    for (std::size_t k = range.begin; k < range.end; ++k) sumNode(staleNodes_[k]);
  });
  for (const glm::ivec3& place : staleNodes_) flags_[lattice.nodeAt(place)] &= ~kNodeListed;
  staleCells_.clear();
  staleNodes_.clear();
}

Openings::Part Openings::partOf(const Solid& solid, const Shape& shape) const {
  const bool stands = !solid.isBody() && !solid.isPaddle() && !solid.target;
  const float reach = stands ? wallReachOf(lattice_) : lattice_.spacing / 2;
  const Box box = shape.bounds();
  return {{shape, solid.isBody() && !solid.assembly, stands},
          shape.mesh != nullptr ? shape.mesh->checksum() : 0,
          lattice_.cellOf(toVector(box.min) - reach),
          lattice_.cellOf(toVector(box.max) + reach)};
}

void Openings::listAround(const Part& part) {
  const glm::ivec3 low = part.low;
  const glm::ivec3 high = part.high;
  const std::uint8_t cellFlags = kCellListed | (part.stands ? kWallsChanged : 0);
  const auto list = [&](const glm::ivec3& place, std::uint8_t flag,
                        std::vector<glm::ivec3>& places) {
    std::uint8_t& flags = flags_[lattice_.nodeAt(place)];
    if ((flags & flag & ~kWallsChanged) == 0) places.push_back(place);
    flags |= flag;
  };
  for (int z = low.z; z <= high.z + lattice_.dimensions - 2; ++z) {
    for (int y = low.y; y <= high.y + 1; ++y) {
      for (int x = low.x; x <= high.x + 1; ++x) {
        list({x, y, z}, kNodeListed, staleNodes_);
        if (x <= high.x && y <= high.y && z <= high.z) list({x, y, z}, cellFlags, staleCells_);
      }
    }
  }
}

void Openings::fillSlabs() {
  const std::size_t words = blockCount(parts_.size(), 64);
  for (int axis = 0; axis < 3; ++axis) {
    slabs_[axis].assign(lattice_.cells[axis] * words, 0);
    for (std::size_t k = 0; k < parts_.size(); ++k) {
      for (int layer = parts_[k].low[axis]; layer <= parts_[k].high[axis]; ++layer)
        slabs_[axis][layer * words + k / 64] |= std::uint64_t{1} << k % 64;
    }
  }
}

void Openings::resampleCells() {
  constexpr std::size_t kCellsPerBlock = 32;
  std::mutex mutex;
  parallelFor(staleCells_.size(), kCellsPerBlock, [&](Range range, int) {
    const auto places = std::span(staleCells_).subspan(range.begin, range.end - range.begin);
    std::array<std::optional<SampleCorners>, kCellsPerBlock> behindWalls;
    std::unique_lock lock(mutex);
    for (std::size_t k = 0; k < places.size(); ++k) {
      const std::uint32_t cell = lattice_.nodeAt(places[k]);
      if ((flags_[cell] & kWallsChanged) == 0) behindWalls[k] = cells_[rows_[cell]].behindWalls;
    }
    lock.unlock();
    std::array<std::optional<CutCell>, kCellsPerBlock> cuts;
    for (std::size_t k = 0; k < places.size(); ++k) cuts[k] = sampleCell(places[k], behindWalls[k]);
    lock.lock();
    for (std::size_t k = 0; k < places.size(); ++k) storeCell(lattice_.nodeAt(places[k]), cuts[k]);
  });
}

// Nothing for an open one.
std::optional<CutCell> Openings::sampleCell(const glm::ivec3& place,
                                            std::optional<SampleCorners> behindWalls) const {
  const glm::vec3 middle = lattice_.pointOf(place) + lattice_.cellSize() / 2.0F;
  const float halfDiagonal = glm::length(lattice_.cellSize()) / 2;

  // More in one cell would make no difference.
  std::array<const CuttingPart*, kMaxSolids> near;
  std::array<const CuttingPart*, kMaxSolids> walls;
  std::size_t nearCount = 0;
  std::size_t wallCount = 0;
  float toWalls = HUGE_VALF;  // Both are from the cell's corners, at the least.
  float toParts = HUGE_VALF;
  const std::size_t words = blockCount(parts_.size(), 64);
  for (std::size_t word = 0; word < words; ++word) {
    std::uint64_t bits = UINT64_MAX;
    for (int axis = 0; axis < 3; ++axis) bits &= slabs_[axis][place[axis] * words + word];
    for (; bits != 0; bits &= bits - 1) {
      const Part& part = parts_[64 * word + std::countr_zero(bits)];
      const float distance = part.surfaceNear(middle).distance - halfDiagonal;
      toParts = std::min(toParts, distance);
      if (distance < lattice_.spacing / 2 && nearCount < near.size()) near[nearCount++] = &part;
      if (behindWalls || !part.stands) continue;
      toWalls = std::min(toWalls, distance);
      if (distance < wallReachOf(lattice_) && wallCount < walls.size()) walls[wallCount++] = &part;
    }
  }
  if (toWalls < kWallsTouch * lattice_.spacing && toWalls > -2 * halfDiagonal)
    behindWalls = hiddenByWalls(lattice_, place, std::span(walls).first(wallCount));
  CutCell buried{};
  buried.behindWalls = behindWalls.value_or(SampleCorners{});
  if (toParts <= -2 * halfDiagonal) return buried;
  if (nearCount == 0 && buried.behindWalls == SampleCorners{}) return std::nullopt;
  return cutCell(lattice_, place, std::span(near).first(nearCount), buried.behindWalls);
}

void Openings::storeCell(std::uint32_t cell, const std::optional<CutCell>& cut) {
  std::uint32_t& row = rows_[cell];
  dividedCount_ -= isDivided(cell) ? 1 : 0;
  flags_[cell] = (flags_[cell] & kNodeListed) | (cut && cut->isDivided ? kDivided : 0);
  dividedCount_ += isDivided(cell) ? 1 : 0;
  if (row != 0) freeRows_.push_back(std::exchange(row, 0));
  if (!cut) return;
  if (freeRows_.empty()) {
    if (cells_.size() == cells_.capacity()) cells_.reserve(cells_.size() * 5 / 4 + 32);
    freeRows_.push_back(static_cast<std::uint32_t>(cells_.size()));
    cells_.emplace_back();
  }
  row = freeRows_.back();
  freeRows_.pop_back();
  cells_[row] = *cut;
}

void Openings::sumNode(const glm::ivec3& place) {
  // A bit for each axis on which the node has no cell below it, or above it.
  int lacksBelow = 0;
  int lacksAbove = 0;
  for (int axis = 0; axis < lattice_.dimensions; ++axis) {
    lacksBelow |= place[axis] == 0 ? 1 << axis : 0;
    lacksAbove |= place[axis] == lattice_.cells[axis] ? 1 << axis : 0;
  }
  const std::uint32_t node = lattice_.nodeAt(place);
  int capacity = 0;
  std::array<int, 3> openness{};
  unsigned marks = 0;
  unsigned openSides = 0;
#pragma GCC unroll 8
  for (int corner = 0; corner < 8; ++corner) {
    if (corner >= lattice_.cornerCount() || ((corner & lacksBelow) | (~corner & lacksAbove)) != 0)
      continue;
    const CutCell& cell = cells_[rows_.empty() ? 0 : rows_[node - lattice_.offsetOf(corner)]];
    const int given = cell.corners[corner];
    capacity += given;
    marks |= given != CutCell::kWhole ? 1U << 7 : 0;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      const int isHigh = 1 - (corner >> axis & 1);
      const int edge = cell.edges[axis][CutCell::edgeFrom(corner, axis)];
      openness[axis] += isHigh * edge;
      marks |= (cell.parted[axis] >> corner & 1U) << (2 * axis + isHigh);
      openSides |= edge > 0 ? 1U << (2 * axis + isHigh) : 0;
    }
  }
  const int units = 8 / lattice_.cornerCount();
  capacity_[node] = static_cast<std::uint16_t>(units * capacity);
  marks_[node].bits =
      static_cast<std::uint8_t>((marks & openSides) != 0 ? marks | Mark::kAtWallsEnd : marks);
  for (int axis = 0; axis < lattice_.dimensions; ++axis)
    openness_[axis][node] = static_cast<std::uint16_t>(2 * units * openness[axis]);
}

[[gnu::flatten]] Openings::Corners Openings::cornersSeen(const glm::vec3& point,
                                                         const glm::vec3& eye) const {
  const glm::ivec3 cell = lattice_.cellOf(point);
  Corners corners{lattice_.nodeAt(cell), lattice_.placeIn(cell, point), {}};
  const unsigned visible = visibleCorners(corners.cell, lattice_.placeIn(cell, eye));
  float total = 1e-30F;
#pragma GCC unroll 8
  for (int corner = 0; corner < 8; ++corner) {
    // In 2D the place has a z of 0.
    if ((visible >> corner & 1) != 0)
      total += corners.weights[corner] = cornerWeight(corner, corners.place, 3) + 1e-4F;
  }
  for (float& weight : corners.weights) weight /= total;
  return corners;
}

// A particle is at least a spacing from a middle sheet, so its nearest sample is on the same side.
unsigned Openings::visibleCorners(std::uint32_t cell, const glm::vec3& place) const {
  unsigned roomy = 0;
  for (int corner = 0; corner < lattice_.cornerCount(); ++corner)
    roomy |= capacity_[cell + lattice_.offsetOf(corner)] > 0 ? 1U << corner : 0;
  if (!isDivided(cell)) return roomy;
  return roomy & cells_[rows_[cell]].visible[sampleAt(place, lattice_.dimensions)];
}

}  // namespace sphlab
