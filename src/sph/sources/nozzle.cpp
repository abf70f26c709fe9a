#include "sph/sources/nozzle.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "solids/shape.h"

namespace sphlab {

Nozzle::Nozzle(const Emitter& emitter, float width, float spacing, int dimensions)
    : center_(emitter.center),
      axes_(glm::mat3_cast(Shape::capsule(3, glm::vec3(0), emitter.velocity, 0).orientation)),
      // Rounded up, since the particles of too few lanes would follow each other too closely.
      columns_(std::max(1, static_cast<int>(std::ceil(width / spacing - 0.15F)))),
      rows_(dimensions == 3 ? columns_ : 1) {
  forEachSite([&](glm::vec2) { ++lanes_; });
  const double laneArea = (dimensions == 3 ? std::numbers::pi / 4 * width * width : width) / lanes_;
  laneWidth_ = static_cast<float>(dimensions == 3 ? std::sqrt(laneArea) : laneArea);
  radius_ = std::max(width, spacing) / 2 + (dimensions == 3 ? laneWidth_ / 4 : 0);
  pitch_ = std::pow<double>(spacing, dimensions) / laneArea;
}

// In lane widths from the center.
void Nozzle::forEachSite(FunctionRef<void(glm::vec2)> visit) const {
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column) {
      const glm::vec2 site = glm::vec2(column, row) - glm::vec2(columns_ - 1, rows_ - 1) / 2.0F;
      if (2 * glm::length(site) <= static_cast<float>(columns_)) visit(site);
    }
  }
}

void Nozzle::forEachLane(FunctionRef<void(const glm::vec3&, double)> visit) const {
  forEachSite([&](glm::vec2 site) {
    // Staggered, or a jet that speeds up would fall apart into slices.
    const double delay = site.x * std::numbers::phi + site.y / std::numbers::sqrt2;
    visit(center_ + axes_ * glm::vec3(0, site * laneWidth_), delay - std::floor(delay));
  });
}

Nozzle::Offset Nozzle::offsetOf(const glm::vec3& place) const {
  const float ahead = glm::dot(place - center_, direction());
  return {ahead, glm::distance(place, center_ + ahead * direction())};
}

}  // namespace sphlab
