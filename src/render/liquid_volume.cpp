#include "render/liquid_volume.h"

#include <algorithm>
#include <cmath>

#include "core/vector.h"
#include "render/color_scale.h"
#include "world/dyes.h"

namespace sphlab {

View::Volume LiquidVolume::fill(const Snapshot& snapshot, Quality quality) {
  constexpr std::array kMostCells{25e3F, 60e3F, 100e3F};
  constexpr float kLongestSide = 256;  // Every driver allows it.
  const glm::vec3 extent = toVector(snapshot.tank.max) - toVector(snapshot.tank.min);
  const glm::vec3 spacings = extent / snapshot.spacing;
  const float coarseness = std::cbrt(std::max(
      spacings.x * spacings.y * spacings.z / kMostCells[static_cast<std::size_t>(quality)], 1.0F));
  counts_ = glm::clamp(glm::round(spacings / coarseness), 2.0F, kLongestSide);

  float dyedCount = 0;
  float squaredSpeeds = 0;
  spread(
      snapshot,
      [&](const Snapshot::Tag& tag) {
        const auto& [x, y, z, unused] = tag.velocity;
        constexpr float kUnit = Snapshot::Tag::kTopSpeed / 127;
        const float squaredSpeed = static_cast<float>(x * x + y * y + z * z) * kUnit * kUnit;
        const float dyed = tag.appearance.dye == 0 ? 0 : 1;
        squaredSpeeds += squaredSpeed;
        dyedCount += dyed;
        return glm::vec4(1, static_cast<float>(tag.appearance.foam) / 65535,
                         std::min(squaredSpeed, 1.0F), dyed);
      },
      contents_);
  if (dyedCount > 0) {
    std::array<glm::vec4, kDyes.size()> colors{};
    for (std::size_t k = 1; k < kDyes.size(); ++k)
      colors[k] = {unpacked(kDyes[k].color), kDyes[k].name == "silver"};
    spread(
        snapshot, [&](const Snapshot::Tag& tag) { return colors[tag.appearance.dye]; }, colors_);
  }

  const glm::vec3 cell = extent / glm::vec3(counts_);
  const auto count = static_cast<float>(std::max<std::size_t>(snapshot.particles.size(), 1));
  // Thick liquids have no ripples.
  const double thickness =
      30 * std::max(snapshot.status.settings.fluid.viscosity, 0.0) /
      std::max(snapshot.water.value_or(Snapshot::Water{}).waveSpeed * snapshot.spacing, 1e-12);
  return {.contents = contents_.name(),
          .colors = colors_.name(),
          .cell = std::max({cell.x, cell.y, cell.z}),
          .dyedShare = dyedCount / count,
          .agitation = static_cast<float>((1 - std::exp(-20 * std::sqrt(squaredSpeeds / count))) /
                                          (1 + thickness * thickness))};
}

// Each particle's value goes to the eight nearest cells. Within the liquid, ones add up to 1.
template <class ValueOf>
void LiquidVolume::spread(const Snapshot& snapshot, ValueOf valueOf, const gl::Texture& texture) {
  const glm::ivec3 strides(1, counts_.x, counts_.x * counts_.y);
  const glm::vec3 origin = toVector(snapshot.tank.min);
  const glm::vec3 perMeter = glm::vec3(counts_) / (toVector(snapshot.tank.max) - origin);
  const glm::vec3 last = glm::vec3(counts_) - 1.001F;
  cells_.assign(static_cast<std::size_t>(strides.z) * counts_.z, glm::vec4(0));
  for (std::size_t i = 0; i < snapshot.particles.size(); ++i) {
    const glm::vec3 place = glm::min(
        last, glm::max(glm::vec3(0), (toVector(snapshot.particles[i]) - origin) * perMeter - 0.5F));
    const glm::ivec3 first(place);
    const glm::vec3 past = place - glm::vec3(first);
    const glm::vec4 value = valueOf(snapshot.tags[i]);
    const glm::vec4 right = value * past.x;
    const glm::vec4 left = value - right;
    for (int k = 0; k < 4; ++k) {
      const float weight = (k % 2 == 0 ? 1 - past.y : past.y) * (k < 2 ? 1 - past.z : past.z);
      glm::vec4* const pair =
          &cells_[first.x + (first.y + k % 2) * strides.y + (first.z + k / 2) * strides.z];
      pair[0] += weight * left;
      pair[1] += weight * right;
    }
  }
  for (int axis = 0; axis < 3; ++axis) blur(strides[axis], counts_[axis]);

  // Crowded cells are cut off at 1.
  const glm::vec3 share = snapshot.spacing * perMeter;
  const float scale = 65535 * share.x * share.y * share.z;
  texels_.resize(4 * cells_.size());
  for (std::size_t k = 0; k < cells_.size(); ++k) {
    for (int channel = 0; channel < 4; ++channel)
      texels_[4 * k + channel] =
          static_cast<std::uint16_t>(std::min(65535.0F, scale * cells_[k][channel]));
  }
  glBindTexture(GL_TEXTURE_3D, texture.name());
  glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA16, counts_.x, counts_.y, counts_.z, 0, GL_RGBA,
               GL_UNSIGNED_SHORT, texels_.data());
  glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  // The walls mirror rays from within.
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
    glTexParameteri(GL_TEXTURE_3D, wrap, GL_MIRRORED_REPEAT);
}

// Along the axis that has this stride and length. Nothing is lost at the walls.
void LiquidVolume::blur(int stride, int length) {
  spare_.resize(cells_.size());
  for (int line = 0; line < std::ssize(cells_); line += stride * length) {
    for (int k = 0; k < length; ++k) {
      const int own = line + k * stride;
      const int before = k > 0 ? own - stride : own;
      const int after = k + 1 < length ? own + stride : own;
      for (int n = 0; n < stride; ++n)
        spare_[own + n] = 0.6F * cells_[own + n] + 0.2F * (cells_[before + n] + cells_[after + n]);
    }
  }
  std::swap(cells_, spare_);
}

}  // namespace sphlab
