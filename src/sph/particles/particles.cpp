#include "sph/particles/particles.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "core/contract.h"

namespace sphlab {
namespace {

// Far beyond any tank, yet its squared distance in radii is still a finite float.
constexpr Point kFiller{1e12F, 0, 0, 0};

void forEachColumn(auto& particles, const auto& visit) {
#define SPHLAB_VISIT_COLUMN(Type, name) visit(particles.name);
  SPHLAB_PARTICLE_COLUMNS(SPHLAB_VISIT_COLUMN)
#undef SPHLAB_VISIT_COLUMN
}

}  // namespace

void Particles::resize(std::size_t newCount) {
  const auto kept = static_cast<std::ptrdiff_t>(std::min(count_, newCount));
  count_ = newCount;
  forEachColumn(*this, [&]<class T>(Array<T>& column) {
    // Water is poured a little at a time, and a column that doubled would stay half empty.
    if (filler() >= column.capacity()) column.reserve(filler() + 1 + column.size() / 16);
    column.resize(filler() + 1);
    std::fill(column.begin() + kept, column.end(), T{});
  });
  position.back() = kFiller;
}

void Particles::fit(Array<Point>& array) const {
  resizeForOverwrite(array, filler() + 1);
  array.back() = kFiller;
}

std::uint8_t Particles::rowFor(const Liquid& wanted) {
  auto row = std::ranges::find(liquids_, wanted, &LiquidRow::liquid);
  if (row == liquids_.end()) row = std::ranges::find(liquids_, 0U, &LiquidRow::count);
  if (row == liquids_.end() && liquids_.size() < kMostLiquids) row = liquids_.emplace(row);
  if (row == liquids_.end()) {
    row = std::ranges::min_element(liquids_, {}, [&](const LiquidRow& each) {
      return std::abs(each.liquid.density - wanted.density);
    });
  }
  if (row->count++ == 0) row->liquid = wanted;
  return static_cast<std::uint8_t>(row - liquids_.begin());
}

void Particles::add(std::span<const NewParticle> particles) {
  std::size_t i = count_;
  resize(count_ + particles.size());
  for (const NewParticle& particle : particles) {
    position[i] = particle.position;
    velocity[i] = particle.velocity;
    liquid[i] = rowFor(particle.liquid);
    appearance[i] = {particle.dye, 255, 0};
    id[i] = nextId_++;
    handle[i] = static_cast<std::uint32_t>(i);
    ++i;
  }
}

// The last particles fill the gaps. Handles must stay below the count, so those above it take the
// ones that became free.
void Particles::remove(std::span<const std::uint32_t> ascending) {
  SPHLAB_EXPECT(std::ranges::is_sorted(ascending) &&
                (ascending.empty() || ascending.back() < count_));
  const std::size_t left = count_ - ascending.size();
  std::vector<std::uint32_t> freed;
  std::vector<std::uint32_t> successors(ascending.size(), 1);  // Of the handles from `left` up.
  std::size_t last = count_;
  for (auto i = ascending.rbegin(); i != ascending.rend(); ++i) {
    if (handle[*i] < left) {
      freed.push_back(handle[*i]);
    } else {
      successors[handle[*i] - left] = 0;
    }
    --last;
    --liquids_[liquid[*i]].count;
    forEachColumn(*this, [&](auto& column) { column[*i] = column[last]; });
  }
  resize(left);
  auto next = freed.begin();
  for (std::uint32_t& successor : successors) successor = successor != 0 ? *next++ : 0;
  parallelForEach(count_, [&](std::size_t i) {
    if (handle[i] >= left) handle[i] = successors[handle[i] - left];
  });
}

void Particles::reorder(std::span<const std::uint32_t> order, Array<Point>& buffer) {
  SPHLAB_EXPECT(order.size() == count_);
  fit(buffer);
  forEachColumn(*this, [&]<class T>(Array<T>& column) {
    static_assert(sizeof(T) <= sizeof(Point));
    auto* const bytes = reinterpret_cast<std::byte*>(buffer.data());
    parallelForEach(count_, [from = column.data(), bytes, order](std::size_t k) {
      std::memcpy(bytes + k * sizeof(T), from + order[k], sizeof(T));
    });
    if constexpr (std::is_same_v<T, Point>) {
      std::ranges::copy(std::span(column).subspan(count_), &buffer[count_]);
      column.swap(buffer);
    } else {
      parallelFor(count_, grainFor(count_, 2048), [&](Range range, int) {
        std::memcpy(&column[range.begin], bytes + range.begin * sizeof(T),
                    (range.end - range.begin) * sizeof(T));
      });
    }
  });
}

std::size_t Particles::memoryBytes() const {
  std::size_t bytes = 0;
  forEachColumn(*this, [&](const auto& column) { bytes += bytesHeld(column); });
  return bytes;
}

}  // namespace sphlab
