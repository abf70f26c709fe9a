#include "fluid/fluid.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/parallel.h"

namespace sphlab {

Fluid::Fluid(int dimensionCount, float particleSpacing, const Box& walls,
             std::span<const Point> sites)
    : dimensions(dimensionCount), spacing(particleSpacing), tank(walls), count(sites.size()) {
  // Far beyond any tank, yet its squared distance in radii is still a finite float.
  constexpr Point kFiller{1e12F, 0, 0, 0};
  for (Array<Point>* array : {&position, &velocity, &spare}) {
    array->assign(packCount() * kPackSize + 1, Point{});
    array->back() = kFiller;
  }
  std::copy(sites.begin(), sites.end(), position.begin());
  ids.resize(count);
  spareIds.resize(count);
  std::iota(ids.begin(), ids.end(), 0);
}

void Fluid::reorder(std::span<const std::uint32_t> order) {
  for (Array<Point>* array : {&position, &velocity}) {
    parallelForEach(count, [&](std::size_t k) { spare[k] = (*array)[order[k]]; });
    array->swap(spare);
  }
  parallelForEach(count, [&](std::size_t k) { spareIds[k] = ids[order[k]]; });
  ids.swap(spareIds);
}

void Fluid::setNeighbors(const NeighborLists& lists) {
  neighbors.assign(lists, position.size() - 1);
  resizeForOverwrite(pairGradient, neighbors.entries().capacity());
}

std::uint64_t Fluid::checksum() const {
  // FNV-1a, a word at a time.
  std::uint64_t hash = 0xcbf29ce484222325;
  for (std::size_t i = 0; i < count; ++i) {
    for (int axis = 0; axis < dimensions; ++axis) {
      for (const float value : {position[i][axis], velocity[i][axis]}) {
        hash = (hash ^ std::bit_cast<std::uint32_t>(value)) * 0x100000001b3;
      }
    }
  }
  return hash;
}

std::size_t Fluid::memoryBytes() const {
  return bytesHeld(position, velocity, spare, ids, spareIds, pairGradient) +
         neighbors.memoryBytes();
}

}  // namespace sphlab
