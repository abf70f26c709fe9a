#include "render/particle_pass.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <glm/common.hpp>

#include "core/vector.h"
#include "world/dyes.h"

namespace sphlab {
namespace {

constexpr float kSpriteRadius = 0.55F;  // In spacings.

// No particle that is drawn is nearer to the camera than this.
float nearestDepthOf(const View& view) {
  const float nearPlane = view.projection[3][2] / (view.projection[2][2] - 1);
  return std::max(view.depthOf(view.tankMiddle()) - view.tankSize() / 2, nearPlane);
}

void setColors(const View& view, const gl::Program& program) {
  const ColorScale scale = colorScaleOf(view.snapshot, view.markings.theme);
  std::vector<glm::vec3> stops(scale.stops.size());
  std::ranges::transform(scale.stops, stops.begin(), unpacked);
  program.set("stops", stops);
  program.set("stopCount", static_cast<int>(stops.size()));
  program.set("valueRange", glm::vec2(scale.min, scale.max));

  std::array<glm::vec3, kDyes.size()> dyes{};
  static_assert(kDyes.size() <= 16, "particle.glsl has room for no more");
  std::ranges::transform(kDyes, dyes.begin(), unpacked, &Dye::color);
  program.set("dyes", dyes);
}

}  // namespace

ParticleBatch::ParticleBatch() {
  using Tag = Snapshot::Tag;
  glBindVertexArray(layout_.name());
  glBindBuffer(GL_ARRAY_BUFFER, particles_.name());
  glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(Point), nullptr);
  glBindBuffer(GL_ARRAY_BUFFER, tags_.name());
  glVertexAttribIPointer(1, 1, GL_UNSIGNED_INT, sizeof(Tag), gl::offset(offsetof(Tag, id)));
  glVertexAttribPointer(2, 2, GL_UNSIGNED_SHORT, GL_FALSE, sizeof(Tag),
                        gl::offset(offsetof(Tag, appearance)));
  glVertexAttribPointer(3, 4, GL_BYTE, GL_FALSE, sizeof(Tag), gl::offset(offsetof(Tag, velocity)));
  glBindBuffer(GL_ARRAY_BUFFER, roles_.name());
  glVertexAttribPointer(4, 1, GL_UNSIGNED_BYTE, GL_FALSE, 0, nullptr);
  for (const GLuint attribute : {0, 1, 2, 3}) glEnableVertexAttribArray(attribute);

  std::array<float, 2> sizes{};
  glGetFloatv(GL_POINT_SIZE_RANGE, sizes.data());
  largestSprite_ = sizes[1];
}

void ParticleBatch::upload(std::span<const Point> particles, std::span<const Snapshot::Tag> tags,
                           std::span<const Role> roles) {
  gl::stream(particles_, particles);
  gl::stream(tags_, tags);
  gl::stream(roles_, roles);
  glBindVertexArray(layout_.name());
  (roles.empty() ? glDisableVertexAttribArray : glEnableVertexAttribArray)(4);

  if (count_ != std::ssize(particles)) {
    count_ = static_cast<GLsizei>(particles.size());
    const GLsizei stride = count_ / 61 + 1;
    std::vector<GLuint> order;
    for (GLsizei first = 0; first < stride; ++first) {
      for (GLsizei k = first; k < count_; k += stride) order.push_back(k);
    }
    gl::stream(scattered_, order);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, scattered_.name());
  }
  stretches_.clear();
  const GLsizei length = std::max(count_ / 256, 128);
  for (GLint first = 0; first < count_; first += length) {
    const GLsizei count = std::min(length, count_ - first);
    stretches_.push_back({toVector(particles[first + count / 2]), first, count});
  }
}

bool ParticleBatch::needsQuads(const View& view, float radius) const {
  return 2 * radius * view.pixelsPerMeter(nearestDepthOf(view)) + 1 > largestSprite_;
}

void ParticleBatch::prepare(const View& view, const gl::Program& program, float radius,
                            bool asQuads) const {
  setColors(view, program);
  program.set("radius", radius);
  program.set("speedUnit", Snapshot::Tag::kTopSpeed / 127);
  program.set("leastFoam", kLeastFoam);
  program.set("joinedFullness", kJoinedFullness);
  program.set("mirroredFullness", kMirroredFullness);
  program.set("asQuad", static_cast<int>(asQuads));
  glEnable(GL_PROGRAM_POINT_SIZE);
  glBindVertexArray(layout_.name());
  for (const GLuint attribute : {0, 1, 2, 3, 4}) glVertexAttribDivisor(attribute, asQuads ? 1 : 0);
}

void ParticleBatch::draw(const View& view, const gl::Program& program, float radius) const {
  const bool asQuads = needsQuads(view, radius);
  prepare(view, program, radius, asQuads);
  if (asQuads) return glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count_);
  if (view.isFlat()) return glDrawArrays(GL_POINTS, 0, count_);
  // Front to back, so that the driver can skip most of what is hidden.
  std::vector<Stretch> sorted = stretches_;
  std::ranges::sort(sorted, {}, [&](const Stretch& one) { return view.depthOf(one.middle); });
  for (const Stretch& stretch : sorted) glDrawArrays(GL_POINTS, stretch.first, stretch.count);
}

void ParticleBatch::add(const View& view, const gl::Program& program, float radius) const {
  if (count_ == 0) return;
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  if (needsQuads(view, radius)) {
    draw(view, program, radius);
  } else {
    // In their own order, each would have to wait for the one before to leave the same pixels.
    prepare(view, program, radius, false);
    glDrawElements(GL_POINTS, count_, GL_UNSIGNED_INT, nullptr);
  }
  gl::blendOver();
  glDisable(GL_BLEND);
}

void ParticleBatch::drawCopies(const View& view, const gl::Program& program, float radius,
                               int copies) const {
  prepare(view, program, radius, false);
  glDrawArraysInstanced(GL_POINTS, 0, count_, copies);
}

void drawSprites(const View& view, const ParticleBatch& particles) {
  const Snapshot& snapshot = view.snapshot;
  const Overlay& overlay = view.markings.overlay;
  const float radius = kSpriteRadius * snapshot.spacing;
  const float flatPixels = radius * view.pixelsPerMeter(1);
  const bool areDots = view.isFlat() && flatPixels < 1;
  const gl::Program& program = view.use("sprite.vert", areDots ? "dot.frag" : "sprite.frag");
  program.set("inspecting", static_cast<int>(!snapshot.roles.empty()));
  program.set("faded", static_cast<int>(overlay.paintsCells(snapshot)));
  const Box featured = overlay.featuredRegion(snapshot);
  program.set("featuredMin", toVector(featured.min));
  program.set("featuredMax", toVector(featured.max));
  std::array<glm::vec3, kRoleColors.size()> roleColors{};
  std::ranges::transform(kRoleColors, roleColors.begin(),
                         [&](Rgb color) { return unpacked(inTheme(color, view.markings.theme)); });
  program.set("roleColors", roleColors);

  // In 2D, a darker skirt fills the gaps between small balls, which would look like cracks.
  const bool isPlain = snapshot.roles.empty() && !overlay.paintsCells(snapshot);
  const float skirt = view.isFlat() && isPlain && !areDots
                          ? 0.4F * (1 - glm::smoothstep(7.0F, 11.0F, flatPixels))
                          : 0;
  program.set("skirt", skirt);

  if (view.isFlat()) glEnable(GL_BLEND);
  if (!view.isFlat() || skirt > 0) glEnable(GL_DEPTH_TEST);
  particles.draw(view, program, radius);
  glDisable(GL_BLEND);
  glDisable(GL_DEPTH_TEST);
}

}  // namespace sphlab
