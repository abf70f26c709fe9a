#include "sph/grid/body_patches.h"

#include "core/vector.h"
#include "search/point_cloud.h"
#include "sph/grid/pressure_grid.h"
#include "sph/liquids/blend.h"

namespace sphlab {
namespace {

constexpr float kNarrowGap = 3.3F;  // In spacings.

// The least that holds particles, in m. Under water, the last layer counts as gone while it is
// still loose. Under a body that is afloat it must count before the grid takes the gap for open
// air, or the body would lose its lift there, and rock.
float leastGapAt(const Solid& solid, bool isSunk) {
  return (isSunk || solid.sinks() ? 1.05F : 0.85F) * solid.spacing;
}

// Whether the solid is within `gap` over the patch. To the water, none is thinner than a spacing.
bool covers(const Solid& solid, const SurfacePatch& patch, float gap, bool isOwn) {
  const auto distanceAt = [&](float share) {
    return solid.surfaceNear(patch.point + share * gap * patch.normal).distance;
  };
  // A patch of an assembly may lie a little off its surface.
  if (isOwn) return distanceAt(1) < 0;
  const float middle = distanceAt(0.5F);
  return middle < gap / 2 && (middle < 0 || distanceAt(0) < 0 || distanceAt(1) < 0);
}

bool isUnderWater(const Box& bounds, const State& state) {
  const glm::vec3 gravity = state.conditions.gravity;
  const glm::vec3 low = toVector(bounds.min);
  const glm::vec3 high = toVector(bounds.max);
  const glm::vec3 down = gravity / std::max(glm::length(gravity), 1e-6F);
  const glm::vec3 top = (low + high - down * glm::dot(glm::abs(down), high - low)) / 2.0F;
  return hydrostaticPressureAt(state, top) >
         0.5F * glm::length(gravity * state.grid.lattice.pitch) * blendOf(state).lightest;
}

// The water that rushes through a gap must keep its pressure, or it would suck the body in. The gap
// is empty if a node under the patch is less than `leastFullness` full.
void meetGap(GridFields::Patch& patch, float leastFullness, const glm::vec3& gravity,
             GridFields& grid) {
  const bool facesDown = glm::dot(patch.normal, gravity) > 0.5F * glm::length(gravity);
  grid.openings.forEachCorner(
      patch.corners, [&](std::uint32_t node, float, const glm::vec3& toNode) {
        grid.kinetic[node] = 0;
        patch.isOverEmptyGap |= facesDown && glm::dot(toNode, gravity) > 0 &&
                                grid.volume[node] < leastFullness * grid.openings.capacity()[node];
      });
}

void listPatchesOf(const State& state, std::size_t own, std::span<const Box> bounds,
                   GridFields& grid) {
  const Solid& solid = state.solids[own];
  const bool isSunk = isUnderWater(bounds[own], state);
  // Sunken bodies can close off a pocket about as wide as they are thick.
  const float widestGap =
      std::max(kNarrowGap * state.spacing, isSunk ? 1.5F * solid.thickness() : 0);
  const Box reach = reachOf(bounds[own], widestGap, 3);
  std::array<std::size_t, kMaxSolids> others;
  std::size_t otherCount = 0;
  for (std::size_t k = 0; k < bounds.size(); ++k) {
    if (k != own && reach.touches(bounds[k])) others[otherCount++] = k;
  }
  const auto meetsAnother = [&](GridFields::Patch& patch, float gap) {
    const Point outside = toPoint(patch.point + gap * patch.normal);
    const Box way = Box{outside, outside}.joinedWith({toPoint(patch.point), toPoint(patch.point)});
    if (!state.tank.touches({outside, outside})) return true;
    for (const std::size_t k : std::span(others).first(otherCount)) {
      if (!bounds[k].touches(way) || !covers(state.solids[k], patch, gap, false)) continue;
      if (state.solids[k].isBody()) patch.partner = static_cast<std::uint8_t>(k);
      return true;
    }
    return false;
  };
  const float leastGap = leastGapAt(solid, isSunk);
  // A single layer would hold a body down by suction. But near the surface no node is full.
  const float leastFullness = solid.sinks() ? 0 : isSunk ? 0.92F : 0.6F;
  const glm::mat3 axes = glm::mat3_cast(solid.orientation);
  for (const SurfacePatch& local : *solid.patches) {
    GridFields::Patch& patch = grid.patches.emplace_back(
        GridFields::Patch{{solid.center + axes * local.point, axes * local.normal, local.area,
                           axes * local.areaVector},
                          static_cast<std::uint8_t>(own)});
    patch.isCovered =
        meetsAnother(patch, leastGap) || (solid.assembly && covers(solid, patch, leastGap, true));
    if (patch.isCovered) continue;
    patch.corners =
        grid.openings.cornersSeen(patch.point, patch.point + state.spacing / 2 * patch.normal);
    patch.facesGap = meetsAnother(patch, kNarrowGap * state.spacing);
    if (patch.facesGap) meetGap(patch, leastFullness, state.conditions.gravity, grid);
    patch.facesGap = patch.facesGap || (isSunk && meetsAnother(patch, widestGap));
    // Without a corner, no water can be there.
    patch.isCovered = patch.isOverEmptyGap || patch.corners.weights == std::array<float, 8>{};
  }
}

}  // namespace

void listPatches(const State& state, GridFields& grid) {
  if (std::ranges::none_of(state.solids, &Solid::canBePushed)) return;
  std::array<Box, kMaxSolids> bounds;
  std::ranges::transform(state.solids, bounds.begin(), &Solid::bounds);
  for (std::size_t k = 0; k < state.solids.size(); ++k) {
    if (state.solids[k].canBePushed())
      listPatchesOf(state, k, std::span(bounds).first(state.solids.size()), grid);
  }
}

float densityAround(std::span<const GridFields::Patch> patches) {
  glm::vec2 sums(1e-30F);
  for (const GridFields::Patch& patch : patches) {
    if (patch.pressure[kHydrostatic] > 0) sums += patch.area * glm::vec2(patch.density, 1);
  }
  return sums[0] / sums[1];
}

}  // namespace sphlab
