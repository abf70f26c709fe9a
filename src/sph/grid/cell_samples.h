// The places, about a spacing apart, at which a cell of the pressure grid is tested against solids.
#pragma once

#include <span>

#include "solids/point_batch.h"
#include "sph/grid/lattice.h"

namespace sphlab {

inline constexpr int kMostSamples = 27;
// With a spare one, so that loops over them vectorize.
using SamplePoints = PointBatch<kMostSamples + 1>;
// For each sample, a bit for each corner of its cell.
using SampleCorners = std::array<std::uint8_t, kMostSamples>;

constexpr int samplesAcross(int dimensions) {
  return dimensions == 2 ? 4 : 3;
}
constexpr int sampleCount(int dimensions) {
  return dimensions == 2 ? 16 : kMostSamples;
}

// The nearest to a place in the cell.
inline int sampleAt(const glm::vec3& place, int dimensions) {
  const int across = samplesAcross(dimensions);
  const glm::ivec3 sample = glm::min(glm::ivec3(place * static_cast<float>(across)), across - 1);
  return sample.x + across * (sample.y + across * sample.z);
}

// From 0 to 1 along each axis.
inline const SamplePoints& samplePlaces(int dimensions) {
  const auto placesFor = [](int axes) {
    const int across = samplesAcross(axes);
    SamplePoints places{};
    for (int k = 0; k < sampleCount(axes); ++k) {
      const glm::vec3 index(k % across, k / across % across, k / across / across);
      for (int axis = 0; axis < axes; ++axis)
        places.axes[axis][k] = (index[axis] + 0.5F) / static_cast<float>(across);
    }
    return places;
  };
  static const std::array both{placesFor(2), placesFor(3)};
  return both[dimensions - 2];
}

// A rounded box or a mesh.
struct CuttingPart : Shape {
  bool isLonePlank = false;  // A whole body, which the water beside it touches on both faces.
  bool stands = false;       // An obstacle that is not being carried.
};
using CuttingParts = std::span<const CuttingPart* const>;

inline Shape::Surface nearestSurface(CuttingParts parts, const glm::vec3& point) {
  Shape::Surface nearest{HUGE_VALF, {}};
  for (const CuttingPart* part : parts) {
    const Shape::Surface surface = part->surfaceNear(point);
    if (surface.distance < nearest.distance) nearest = surface;
  }
  return nearest;
}

}  // namespace sphlab
