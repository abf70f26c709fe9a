#include "sph/grid/cut_cell.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/constants.h"
#include "sph/grid/cell_survey.h"

namespace sphlab {
namespace {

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

// By sample, and then by the corners that it sees.
std::vector<CellShares> listShares(int dimensions) {
  std::vector<CellShares> shares;
  shares.reserve(sampleCount(dimensions) << (1 << dimensions));
  for (int k = 0; k < sampleCount(dimensions); ++k) {
    std::array<float, 8> weights{};
    for (int corner = 0; corner < 1 << dimensions; ++corner)
      weights[corner] = cornerWeight(corner, samplePlaces(dimensions).at(k), dimensions);
    for (unsigned visible = 0; visible < 1U << (1U << dimensions); ++visible)
      shares.push_back(sharesOf(weights, visible));
  }
  return shares;
}

const std::vector<CellShares>& shareTableFor(int dimensions) {
  if (dimensions == 2) {
    static const std::vector<CellShares> flat = listShares(2);
    return flat;
  }
  static const std::vector<CellShares> deep = listShares(3);
  return deep;
}

// For each sample, the distance to the second part or to a wall of the tank.
SamplePoints::Values distancesAcross(const CellSurvey& survey, const Lattice& lattice,
                                     const glm::ivec3& cell) {
  SamplePoints::Values across = survey.second;
  for (int axis = 0; axis < lattice.dimensions; ++axis) {
    const SamplePoints::Values& places = samplePlaces(lattice.dimensions).axes[axis];
    const float size = lattice.pitch[axis];
    const float first = size * static_cast<float>(cell[axis]);
    const float whole = size * static_cast<float>(lattice.cells[axis]);
#pragma omp simd
    for (std::size_t k = 0; k < across.size(); ++k) {
      const float inside = first + size * places[k];
      const float toWall = inside < whole - inside ? inside : whole - inside;
      across[k] = toWall < across[k] ? toWall : across[k];
    }
  }
  return across;
}

}  // namespace

CutCell cutCell(const Lattice& lattice, const glm::ivec3& place, CuttingParts parts,
                const SampleCorners& behindWalls) {
  CellSurvey survey(lattice, lattice.pointOf(place), parts);
  for (const CuttingPart* part : parts) {
    if (part->stands) {
      survey.addDistances(*part);
    } else {
      survey.addShadows(*part);
    }
  }
  const SamplePoints::Values across = distancesAcross(survey, lattice, place);
  const std::vector<CellShares>& table = shareTableFor(lattice.dimensions);
  const int count = sampleCount(lattice.dimensions);
  const unsigned all = (1U << lattice.cornerCount()) - 1;

  CutCell cell{};
  cell.behindWalls = behindWalls;
  CellShares sums{};
  for (int k = 0; k < count; ++k) {
    const float open = std::min(0.5F + survey.nearest[k] / lattice.spacing, 1.0F);
    const bool isTight = open > 0 &&
                         survey.nearest[k] + across[k] < 2 * kWallMargin * lattice.spacing &&
                         survey.isCrevice(survey.pointOf(k));
    const unsigned seen = all & ~(survey.hidden[k] | behindWalls[k]);
    // Water that has no corner of its own must still feel a pressure, or it would sink.
    cell.visible[k] = static_cast<std::uint8_t>(seen != 0 || open <= 0 ? seen : all);
    cell.isDivided |= seen != all || isTight;
    if (open <= 0 || isTight) continue;
    const CellShares& shares = table[k * (all + 1) + seen];
#pragma omp simd
    for (std::size_t n = 0; n < sums.size(); ++n) sums[n] += open * shares[n];
    for (int axis = 0; axis < lattice.dimensions && seen != all; ++axis)
      cell.parted[axis] |= ~seen & nextAlong(axis, seen);
  }
  // Rounded up, so that the least opening stays one, but not by the sum's own error.
  const float unit = (1 - 1e-5F) * static_cast<float>(CutCell::kWhole * lattice.cornerCount()) /
                     static_cast<float>(count);
  const auto rounded = [&](float sum) {
    return static_cast<std::uint16_t>(static_cast<int>(unit * sum) + (sum > 0 ? 1 : 0));
  };
  std::transform(sums.begin(), sums.begin() + 8, cell.corners.begin(), rounded);
  for (std::size_t axis = 0; axis < 3; ++axis)
    std::transform(&sums[8 + 4 * axis], &sums[8 + 4 * axis] + 4, cell.edges[axis].begin(), rounded);
  return cell;
}

}  // namespace sphlab
