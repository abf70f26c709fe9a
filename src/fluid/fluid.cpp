#include "fluid/fluid.h"

#include <bit>
#include <vector>

#include "core/parallel.h"

namespace sphlab {

Fluid::Fluid(int dimensionCount, float particleSpacing, const Box& walls,
             std::span<const NewParticle> particles)
    : dimensions(dimensionCount), spacing(particleSpacing), tank(walls) {
  add(particles);
}

void Fluid::resize(std::size_t newCount) {
  // Far beyond any tank, yet its squared distance in radii is still a finite float.
  constexpr Point kFiller{1e12F, 0, 0, 0};
  const auto kept = static_cast<std::ptrdiff_t>(std::min(count, newCount));
  count = newCount;
  for (Array<Point>* array : {&position, &velocity, &spare}) {
    array->resize(packCount() * kPackSize + 1);
    std::fill(array->begin() + kept, array->end(), Point{});
    array->back() = kFiller;
  }
  pressure.resize(packCount() * kPackSize);
  std::fill(pressure.begin() + kept, pressure.end(), 0.0F);
  marks.resize(count);
  handles.resize(count);
  totals.resize(packCount());
}

void Fluid::add(std::span<const NewParticle> particles) {
  std::size_t i = count;
  resize(count + particles.size());
  for (const NewParticle& particle : particles) {
    position[i] = particle.position;
    velocity[i] = particle.velocity;
    marks[i] = {nextId_++, particle.dye, 255, 0};
    handles[i] = static_cast<std::uint32_t>(i);
    ++i;
  }
}

void Fluid::remove(std::span<const std::uint32_t> ascending) {
  const std::size_t left = count - ascending.size();
  std::vector<std::uint32_t> freed;
  std::vector<std::uint32_t> successors(ascending.size(), 1);  // Of the handles from `left` up.
  std::size_t last = count;
  for (auto i = ascending.rbegin(); i != ascending.rend(); ++i) {
    if (handles[*i] < left) {
      freed.push_back(handles[*i]);
    } else {
      successors[handles[*i] - left] = 0;
    }
    --last;
    position[*i] = position[last];
    velocity[*i] = velocity[last];
    pressure[*i] = pressure[last];
    marks[*i] = marks[last];
    handles[*i] = handles[last];
  }
  resize(left);
  auto next = freed.begin();
  for (std::uint32_t& successor : successors) successor = successor != 0 ? *next++ : 0;
  parallelForEach(count, [&](std::size_t i) {
    if (handles[i] >= left) handles[i] = successors[handles[i] - left];
  });
}

void Fluid::reorder(std::span<const std::uint32_t> order) {
  for (Array<Point>* array : {&position, &velocity}) {
    parallelForEach(count, [&](std::size_t k) { spare[k] = (*array)[order[k]]; });
    array->swap(spare);
  }
  // All the rest of a particle fits in one Point, so it needs no spare arrays of its own.
  struct Rest {
    Mark mark;
    std::uint32_t handle;
    float pressure;
  };
  parallelForEach(count, [&](std::size_t k) {
    spare[k] = std::bit_cast<Point>(Rest{marks[order[k]], handles[order[k]], pressure[order[k]]});
  });
  parallelForEach(count, [&](std::size_t k) {
    const auto rest = std::bit_cast<Rest>(spare[k]);
    marks[k] = rest.mark;
    handles[k] = rest.handle;
    pressure[k] = rest.pressure;
  });
  solids.findNearby(cloud().points);
}

void Fluid::setNeighbors(const NeighborLists& lists) {
  neighbors.assign(lists, position.size() - 1);
  resizeForOverwrite(pairGradient, neighbors.entries().capacity());
}

std::uint64_t Fluid::checksum() const {
  // FNV-1a, a word at a time.
  std::uint64_t hash = 0xcbf29ce484222325;
  const auto mix = [&](const auto& place, const auto& speed) {
    for (int axis = 0; axis < dimensions; ++axis) {
      for (const float value : {place[axis], speed[axis]}) {
        hash = (hash ^ std::bit_cast<std::uint32_t>(value)) * 0x100000001b3;
      }
    }
  };
  for (std::size_t i = 0; i < count; ++i) mix(position[i], velocity[i]);
  for (const Solid& solid : solids.all()) mix(solid.center, solid.velocity);
  return hash;
}

std::size_t Fluid::memoryBytes() const {
  return bytesHeld(position, velocity, spare, pressure, marks, handles, pairGradient) +
         neighbors.memoryBytes() + solids.memoryBytes();
}

}  // namespace sphlab
