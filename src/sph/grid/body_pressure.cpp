#include "sph/grid/body_pressure.h"

#include <algorithm>
#include <cmath>

#include "sph/grid/body_patches.h"
#include "sph/grid/creep.h"
#include "sph/grid/felt_pressure.h"
#include "sph/grid/seepage.h"
#include "sph/liquids/blend.h"

namespace sphlab {
namespace {

using Patch = GridFields::Patch;

void readPressures(Patch& patch, const GridFields& grid, const glm::vec3& gravity) {
  const auto& [cell, place, weights] = patch.corners;
  glm::vec2 liquid(1e-9F);
  unsigned visible = 0;
  for (int corner = 0; corner < grid.lattice.cornerCount(); ++corner) {
    const std::uint32_t node = cell + grid.lattice.offsetOf(corner);
    if (weights[corner] == 0) continue;
    liquid += weights[corner] * glm::vec2(grid.volume[node], grid.mobility[node]);
    if (grid.isActive[node / Lattice::kChunk] != 0) visible |= 1U << corner;
  }
  patch.density = liquid[0] / liquid[1];
  const glm::vec2 felt = feltPressureAt(grid, cell, place, visible, patch.density * gravity).value;
  const float least = felt[kHydrostatic] > 0 ? -HUGE_VALF : 0;  // The air does not pull.
  patch.pressure = {actingShareOf(felt[kHydrostatic], grid.cellHead),
                    std::max(felt[kCorrective], least)};
  patch.depth = felt[kHydrostatic] / (patch.density * glm::length(gravity) + 1e-20F);
}

// The water that seeps under a solid has that pressure too. It follows slowly: a step's lag would
// make the water ring.
void shareEvenPressure(Solid& solid, std::span<Patch> patches, float dt) {
  constexpr float kLagSeconds = 0.5F;
  glm::vec2 sums(0, 1e-30F);
  for (Patch& patch : patches) {
    if (!patch.isCovered) {
      sums += patch.area * glm::vec2(patch.pressure[kCorrective], 1);
    } else if (patch.pressure[kHydrostatic] > 0) {
      patch.pressure[kCorrective] = solid.evenPressure * dt * dt;
    }
  }
  solid.evenPressure += dt / kLagSeconds * (sums[0] / sums[1] / (dt * dt) - solid.evenPressure);
}

// The sums of the patches' forces, for each solid and each of the two pressures.
class Pushes {
 public:
  struct Sums {
    std::array<glm::vec3, 2> force;
    std::array<glm::vec3, 2> torque;
  };

  explicit Pushes(std::span<const Solid> solids) : solids_(solids) {
    std::fill_n(sums_.begin(), solids.size(), Sums{});
  }

  // What seeps in comes late. Between two bodies it must push both alike, or it would keep them
  // bobbing. So each gives half. `answer` is addSeepage's.
  void addPatch(const Patch& patch, float perParticle, float answer) {
    const auto forceOf = [&](GridPressure pressure) {
      return -perParticle * patch.areaVector * patch.pressure[pressure];
    };
    const bool seeps = patch.isCovered && patch.pressure[kHydrostatic] > 0;
    add(patch.solid, kHydrostatic, forceOf(kHydrostatic), patch.point);
    if (!seeps || !patch.partner) {
      add(patch.solid, kCorrective, forceOf(kCorrective), patch.point);
      if (seeps) sums_[patch.solid].force[kHydrostatic] -= answer * patch.areaVector;
      return;
    }
    for (const auto& [solid, share] : {std::pair(patch.solid, 0.5F), {*patch.partner, -0.5F}}) {
      add(solid, kCorrective, share * forceOf(kCorrective), patch.point);
      add(solid, kHydrostatic, -share * answer * patch.areaVector, patch.point);
    }
  }

  const Sums& on(std::size_t solid) const { return sums_[solid]; }

 private:
  void add(std::size_t solid, GridPressure pressure, const glm::vec3& force,
           const glm::vec3& point) {
    sums_[solid].force[pressure] += force;
    sums_[solid].torque[pressure] += glm::cross(point - solids_[solid].center, force);
  }

  std::span<const Solid> solids_;
  std::array<Sums, kMaxSolids> sums_;
};

}  // namespace

// All the nodes around a solid push at once, so each must expect it to yield as if to all of them.
// But it does not yield to a pressure that is the same all round. Left to the particles, that one
// would jam them against it.
void addCompliance(const State& state, GridFields& grid) {
  for (const Patch& patch : grid.patches) {
    if (patch.isCovered) continue;
    const Solid& solid = state.solids[patch.solid];
    const float compliance =
        patch.area * solid.massRatio / (state.spacing * grid.lattice.cellVolume());
    grid.openings.forEachCorner(patch.corners,
                                [&](std::uint32_t node, float weight, const glm::vec3&) {
                                  if (grid.depth[node] <= 0) return;
                                  grid.compliance[node] += weight * compliance;
                                  grid.evenLoad[node] += weight * compliance * solid.evenPressure;
                                });
  }
}

void pressOnSolids(State& state, GridFields& grid, const TimeStep& step, bool moves) {
  const auto perParticle = static_cast<float>(1 / std::pow(state.spacing, state.dimensions));
  const float viscosity = blendOf(state).thickest;
  Pushes pushes(state.solids);
  forEachSolidOf(grid.patches, [&](std::span<Patch> patches) {
    Solid& solid = state.solids[patches.front().solid];
    for (Patch& patch : patches) {
      if (!patch.isCovered) readPressures(patch, grid, step.gravity);
    }
    const float density = densityAround(patches);  // Before covered patches count as wet.
    const glm::vec3 pressing =
        solid.pivot ? glm::vec3(0) : solid.particleKick / (solid.inverseMass * step.dt);
    const float answer = addSeepage(patches, pressing, density * step.gravity, state.spacing,
                                    0.5F * grid.cellHead * perParticle);
    shareEvenPressure(solid, patches, step.dt);
    for (const Patch& patch : patches) pushes.addPatch(patch, perParticle, answer);
    solid.creep = creepOf(state.solids, patches, step.gravity, viscosity);
    solid.soakIn(density);
  });
  forEachSolidOf(grid.patches, [&](std::span<const Patch> patches) {
    Solid& solid = state.solids[patches.front().solid];
    const auto& [force, torque] = pushes.on(patches.front().solid);
    solid.buoyancy = force[kHydrostatic];
    solid.buoyantTorque = torque[kHydrostatic];
    const glm::vec3 move = solid.inverseMass * force[kCorrective];
    const glm::vec3 turn = solid.spinFrom(torque[kCorrective]);
    solid.particleKick = move / step.dt;
    solid.velocity += move / step.dt;
    solid.spin += turn / step.dt;
    if (moves) solid.yield(move, turn, step.dt);
  });
}

void applyBuoyancy(std::span<Solid> solids, float dt) {
  for (Solid& solid : solids) {
    solid.velocity += dt * solid.inverseMass * solid.buoyancy;
    solid.spin += dt * solid.spinFrom(solid.buoyantTorque);
  }
}

}  // namespace sphlab
