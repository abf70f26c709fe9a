#include "sim/filling.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <random>

#include "core/error.h"
#include "core/text.h"
#include "fluid/vector.h"

namespace sphlab {
namespace {

double extent(const Box& box, int axis) {
  return static_cast<double>(box.max[axis]) - box.min[axis];
}

// A block's sites. The lattice is stretched to span the block's width and depth exactly, since a
// gap at a wall would start a wave, and the layers make up for that so each site keeps its volume.
struct Lattice {
  std::array<double, 3> counts{1, 1, 1};
  std::array<double, 3> pitch{};
  double layersThatFit = 0;  // Fractional.
  double leeway = 0;         // How far a drop of a spray may stray from its site.

  Lattice(const Block& block, int dimensions, double waterSpacing, bool coverTop) {
    const double spacing = waterSpacing / std::pow(block.fill, 1.0 / dimensions);
    leeway = (spacing - waterSpacing) / 2;
    pitch[1] = spacing;
    for (int axis = 0; axis < dimensions; axis += 2) {
      counts[axis] = std::max(1.0, std::round(extent(block, axis) / spacing));
      pitch[axis] = extent(block, axis) / counts[axis];
      pitch[1] *= spacing / std::clamp(pitch[axis], 0.75 * spacing, 1.25 * spacing);
    }
    layersThatFit = extent(block, 1) / pitch[1];
    counts[1] = std::max(1.0, coverTop ? std::ceil(layersThatFit) : std::round(layersThatFit));
  }

  double count() const { return counts[0] * counts[1] * counts[2]; }
};

bool isWithin(const Point& point, const Box& box, int dimensions, float margin) {
  for (int axis = 0; axis < dimensions; ++axis) {
    if (point[axis] < box.min[axis] - margin || point[axis] > box.max[axis] + margin) return false;
  }
  return true;
}

struct Site : NewParticle {
  double surplus;  // The highest go first when there are too many: those above their block's top.
};

Point randomVector(std::minstd_rand& random, int dimensions, double largest) {
  Point vector{};
  for (int axis = 0; axis < dimensions; ++axis) {
    const double unit = static_cast<double>(random()) / std::minstd_rand::max();
    vector[axis] = static_cast<float>((2 * unit - 1) * largest);
  }
  return vector;
}

std::vector<Site> placeSites(const Scene& scene, double spacing, bool coverTop) {
  const int dimensions = scene.dimensions;
  const auto margin = static_cast<float>(kWallMargin * spacing);
  std::minstd_rand random(1);
  std::vector<Site> sites;
  std::vector<Box> taken;
  std::vector<std::pair<Box, Shape>> solids;
  for (const SolidPlan& plan : scene.solids) {
    const Shape shape = plan.shape(dimensions).thickenedFor(static_cast<float>(spacing));
    solids.emplace_back(shape.bounds(), shape);
  }
  // Drops give way to solid water, whatever the order in the file.
  std::vector<Block> blocks = scene.blocks;
  std::ranges::stable_sort(blocks, std::greater(), &Block::fill);
  for (const Block& block : blocks) {
    const Lattice lattice(block, dimensions, spacing, coverTop);
    const auto columns = static_cast<std::size_t>(lattice.counts[0]);
    const auto rows = static_cast<std::size_t>(lattice.counts[2]);
    for (std::size_t n = 0; n < static_cast<std::size_t>(lattice.count()); ++n) {
      const std::array index{n % columns, n / columns / rows, n / columns % rows};
      const auto along = [&](int axis) {
        return block.min[axis] + (static_cast<double>(index[axis]) + 0.5) * lattice.pitch[axis];
      };
      if (index[1] > 0 && along(1) > scene.tank.max[1] - 0.99 * margin) break;

      // The golden ratio thins a layer evenly instead of from one side.
      Site site{{randomVector(random, dimensions, lattice.leeway),
                 randomVector(random, dimensions, block.agitation), block.dye},
                static_cast<double>(index[1]) - lattice.layersThatFit +
                    std::fmod(static_cast<double>(n) * std::numbers::phi, 1.0)};
      for (int axis = 0; axis < dimensions; ++axis) {
        const auto wanted = static_cast<float>(along(axis) + site.position[axis]);
        site.position[axis] =
            std::clamp(wanted, scene.tank.min[axis] + margin, scene.tank.max[axis] - margin);
        site.velocity[axis] += block.velocity[axis];
      }
      const auto holdsSite = [&](const Box& earlier) {
        return isWithin(site.position, earlier, dimensions, 0.8F * margin);
      };
      const auto coversSite = [&](const auto& solid) {
        return isWithin(site.position, solid.first, dimensions, margin) &&
               solid.second.surfaceNear(toVector(site.position)).distance < margin;
      };
      if (std::ranges::none_of(taken, holdsSite) && std::ranges::none_of(solids, coversSite))
        sites.push_back(site);
    }
    Box& filled = taken.emplace_back(block);
    filled.max[1] = static_cast<float>(block.min[1] + lattice.counts[1] * lattice.pitch[1]);
  }
  return sites;
}

Filling fillingOf(double spacing, const std::vector<Site>& sites) {
  return {spacing, {sites.begin(), sites.end()}};
}

// Before overlaps are left out.
double countSites(const Scene& scene, double spacing) {
  double count = 0;
  for (const Block& block : scene.blocks)
    count += Lattice(block, scene.dimensions, spacing, false).count();
  return count;
}

double narrowestWidth(const Scene& scene) {
  double width = std::numeric_limits<double>::infinity();
  for (int axis = 0; axis < scene.dimensions; ++axis) {
    width = std::min(width, extent(scene.tank, axis));
  }
  return width;
}

void requirePrecision(const Scene& scene, double spacing) {
  // A float has 24 bits, so this leaves about a hundredth of a spacing.
  constexpr double kMaxSpacingsFromOrigin = 1e5;
  double farthest = 0;
  for (int axis = 0; axis < scene.dimensions; ++axis) {
    farthest = std::max<double>({farthest, -scene.tank.min[axis], scene.tank.max[axis]});
  }
  if (farthest > kMaxSpacingsFromOrigin * spacing) {
    throw InputError(fmt::format(
        "the tank reaches {:g} m from the origin, too far for a spacing of {:.3g} m (the limit is "
        "{:g} spacings); move or shrink the tank, or use fewer particles",
        farthest, spacing, kMaxSpacingsFromOrigin));
  }
  const Setting& setting = findSetting("fluid.spacing");
  if (spacing < setting.domain.min) {
    throw InputError(fmt::format("fluid.particles gives a spacing of {:.3g} m, which must be {}",
                                 spacing, setting.allowedValues()));
  }
}

void requireRoomForPaddles(const Scene& scene, const Filling& filling) {
  if (std::ranges::none_of(scene.solids, &SolidPlan::isPaddle)) return;
  const double water =
      static_cast<double>(filling.particles.size()) * std::pow(filling.spacing, scene.dimensions);
  for (const float side : {-1.0F, 1.0F}) {
    std::vector<Shape> shapes;
    for (const SolidPlan& plan : scene.solids)
      shapes.emplace_back(plan.shape(scene.dimensions)).center += side * plan.swing;
    if (freeVolume(scene.tank, scene.dimensions, shapes) < 0.95 * water) {
      throw InputError(
          "a [[paddle]] would crush the water: its swing leaves less room than the water needs");
    }
  }
}

Filling fillBySpacing(const Scene& scene, double spacing) {
  requireFittingSpacing(scene, spacing);
  return fillingOf(spacing, placeSites(scene, spacing, false));
}

Filling fillByCount(const Scene& scene, std::size_t wanted) {
  const double volume = scene.waterVolume();
  const auto root = [&](double value) { return std::pow(value, 1.0 / scene.dimensions); };
  double spacing = std::min(root(volume / static_cast<double>(wanted)), narrowestWidth(scene));

  // Overlaps and the tank's lid can leave too few sites; then the spacing shrinks.
  for (;;) {
    requirePrecision(scene, spacing);
    const auto blocks = static_cast<double>(scene.blocks.size());
    if (countSites(scene, spacing) > (2 + blocks) * static_cast<double>(wanted) + 1e6) {
      throw InputError(
          fmt::format("a block is far thinner than the spacing of {:.3g} m that fluid.particles "
                      "gives, or is mostly inside solids; give it more room, or set fluid.spacing",
                      spacing));
    }
    std::vector<Site> sites = placeSites(scene, spacing, true);
    if (sites.empty() && countSites(scene, spacing) > 1000) return {spacing, {}};
    if (sites.size() >= wanted || scene.blocks.empty()) {
      std::ranges::stable_sort(sites, {}, &Site::surplus);
      sites.resize(std::min(wanted, sites.size()));
      return fillingOf(spacing, sites);
    }
    spacing *= 0.999 *
               root(std::max(0.5, static_cast<double>(sites.size()) / static_cast<double>(wanted)));
  }
}

}  // namespace

void requireFittingSpacing(const Scene& scene, double spacing) {
  if (static_cast<float>(spacing) > narrowestWidth(scene)) {
    throw InputError(fmt::format("fluid.spacing is {:g} m, but must fit the tank's {:g} m", spacing,
                                 narrowestWidth(scene)));
  }
  double count = scene.blocks.empty() ? scene.waterVolume() / std::pow(spacing, scene.dimensions)
                                      : countSites(scene, spacing);
  for (const Emitter& emitter : scene.emitters)
    count += std::pow(emitter.width / spacing, scene.dimensions - 1);
  if (count > kMaxParticles) {
    throw InputError(fmt::format("fluid.spacing = {:g} gives {:.3g} particles; the limit is {}",
                                 spacing, count, withThousands(kMaxParticles)));
  }
  requirePrecision(scene, spacing);
}

Filling fillBlocks(const Scene& scene) {
  if (scene.isStill()) {
    Filling filling{scene.settings.radius / kRadiusInSpacings, {}};
    filling.particles.reserve(scene.stillPoints->size());
    for (const Point& point : *scene.stillPoints) filling.particles.push_back({point, {}});
    return filling;
  }
  const FluidSettings& fluid = scene.settings.fluid;
  Filling filling = fluid.particles > 0 ? fillByCount(scene, fluid.particles)
                                        : fillBySpacing(scene, fluid.spacing);
  if (filling.particles.empty() && scene.emitters.empty())
    throw InputError("every block lies inside a solid, so there is no water");
  requireRoomForPaddles(scene, filling);
  return filling;
}

}  // namespace sphlab
