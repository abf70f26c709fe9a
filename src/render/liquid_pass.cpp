#include "render/liquid_pass.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "core/vector.h"

namespace sphlab {
namespace {

// The liquid has no detail finer than a particle, so it is worked out at about this many pixels a
// spacing. Rather than shrink the picture by more than `mostShrink`, it takes up to twice as many.
glm::ivec2 sizeFor(const View& view, float perSpacing, float mostShrink = 1000) {
  const float wanted = view.snapshot.spacing * view.pixelsPerMeter(view.focusDepth) / perSpacing;
  const float shrink = std::min(wanted, std::max(mostShrink, wanted / 2));
  // In steps, so that zooming seldom needs new textures.
  return glm::vec2(view.size()) / std::clamp(std::floor(4 * shrink) / 4, 1.0F, 32.0F);
}

glm::ivec2 surfaceSizeFor(const View& view) {
  return sizeFor(view, view.byQuality(4.0F, 5.0F, 5.8F), view.byQuality(6.0F, 3.0F, 2.0F));
}

}  // namespace

LiquidPass::LiquidPass() {
  constexpr int kSide = 32;
  std::vector<std::uint32_t> texels(std::size_t{kSide} * kSide * kSide);
  std::ranges::generate(texels, std::mt19937(1));
  glBindTexture(GL_TEXTURE_3D, noise_.name());
  glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, kSide, kSide, kSide, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               texels.data());
  glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void LiquidPass::upload(const Snapshot& snapshot) {
  // In 3D the walls are seen at a slant and need more. The floor is seldom seen from below.
  const bool isFlat = snapshot.dimensions == 2;
  const glm::vec3 reach = (isFlat ? glm::vec3(2) : glm::vec3(3.6F, 1, 3.6F)) * snapshot.spacing;
  const glm::vec3 low = toVector(snapshot.tank.min) + reach;
  const glm::vec3 high = toVector(snapshot.tank.max) - reach;
  for (Selection* const selection : {&mirrored_, &drops_, &foamy_}) {
    selection->particles.clear();
    selection->tags.clear();
  }
  for (std::size_t i = 0; i < snapshot.particles.size(); ++i) {
    const Point& particle = snapshot.particles[i];
    const Snapshot::Tag& tag = snapshot.tags[i];
    const float fullness = static_cast<float>(tag.appearance.fullness) / 255;
    if (static_cast<float>(tag.appearance.foam) / 65535 > kLeastFoam) foamy_.add(particle, tag);
    if (!isFlat && fullness < kJoinedFullness) drops_.add(particle, tag);
    if (fullness < kMirroredFullness) continue;
    const std::size_t first = mirrored_.particles.size();
    for (int axis = 0; axis < snapshot.dimensions; ++axis) {
      const bool isLow = particle[axis] < low[axis];
      if (!isLow && particle[axis] < high[axis]) continue;
      // In a corner, its images are mirrored again.
      const std::size_t end = mirrored_.particles.size();
      for (std::size_t k = first; k <= end; ++k) {
        Point image = k < end ? mirrored_.particles[k] : particle;
        image[axis] = 2 * (isLow ? snapshot.tank.min : snapshot.tank.max)[axis] - image[axis];
        mirrored_.add(image, tag);
      }
    }
  }
  for (Selection* const selection : {&mirrored_, &drops_, &foamy_})
    selection->batch.upload(selection->particles, selection->tags);
}

GLuint LiquidPass::drawFlat(const View& view, const ParticleBatch& particles, SolidPass& solids) {
  // Many particles are small enough without a fine field.
  const float affordable =
      view.byQuality(0.62F, 1.6F, 1.6F) *
      std::max(310 / std::sqrt(static_cast<float>(view.snapshot.particles.size() + 1)), 1.0F);
  const glm::ivec2 size = sizeFor(view, std::min(view.byQuality(2.5F, 4.0F, 6.0F), affordable));
  const View field = view.into(field_, size);
  const gl::Program& splats = field.use("flat_splat.vert", "flat_field.frag");
  particles.add(field, splats, 2 * view.snapshot.spacing);
  mirrored_.batch.add(field, splats, 2 * view.snapshot.spacing);
  if (view.hasSolids()) solids.draw(view.into(solidCover_, sizeFor(view, 2)));
  const auto filterBoth = [&](GLint filter) {
    for (const GLuint texture : {field_.texture(0), view.hasSolids() ? solidCover_.texture() : 0}) {
      if (texture == 0) continue;
      glBindTexture(GL_TEXTURE_2D, texture);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
      if (filter != GL_LINEAR) glGenerateMipmap(GL_TEXTURE_2D);
    }
  };

  filterBoth(GL_LINEAR_MIPMAP_LINEAR);
  view.into(spare_, view.size() / view.byQuality(10, 6, 4))
      .useOnScreen("flat_depth.frag")
      .bind({{"tints", field_.texture(0)}, {"solids", solidCover_.texture()}});
  View::fill();
  filterBoth(GL_LINEAR);

  view.into(surface_, size)
      .useOnScreen("flat_light.frag")
      .bind({{"tints", field_.texture(0)},
             {"states", field_.texture(1)},
             {"lights", spare_.texture()},
             {"solids", solidCover_.texture()}});
  View::fill();

  view.resume();
  view.use("tank.vert", "flat_shade.frag").bind({{"shaded", surface_.texture()}});
  glEnable(GL_BLEND);
  View::fillTank();
  glDisable(GL_BLEND);
  drawSpecks(view, 0);
  return spare_.texture();
}

void LiquidPass::findDepth(const View& view, const ParticleBatch& particles) {
  const auto drawDiscs = [&](gl::RenderTarget& target, bool givesColor) {
    const View nearest = view.into(target, surfaceSizeFor(view));
    const gl::Program& discs = nearest.use("disc.vert", "liquid_depth.frag");
    discs.set("givesColor", static_cast<int>(givesColor));
    glEnable(GL_DEPTH_TEST);
    mirrored_.batch.draw(nearest, discs, 0.9F * view.snapshot.spacing);
    particles.draw(nearest, discs, 0.9F * view.snapshot.spacing);
    glDisable(GL_DEPTH_TEST);
  };
  if (view.snapshot.colorBy != ColorBy::kSpeed) drawDiscs(valueColors_, true);
  drawDiscs(nearness_, false);
}

void LiquidPass::findNormals(const View& view) {
  smooth(view, "liquid_filter.frag", nearness_, halfFiltered_,
         view.byQuality<Strides>({0.5F, 0.3F}, {0.5F, 0.25F}, {0.55F, 0.3F}));
  view.into(surface_, surfaceSizeFor(view))
      .useOnScreen("liquid_normal.frag")
      .bind({{"nearnesses", nearness_.texture()}});
  View::fill();
  smooth(view, "liquid_polish.frag", surface_, spare_,
         view.byQuality<Strides>({0.7F}, {0.7F}, {0.7F, 0.2F}));
}

void LiquidPass::drawDeep(View view, const gl::RenderTarget& things) const {
  view.tracesDyes = view.volume.dyedShare > 0;
  const gl::Program& program = view.useOnScreen("liquid_shade.frag");
  program.bind({{"things", things.texture(0)},
                {"thingDepths", things.texture(1)},
                {"surfaces", surface_.texture()},
                {"valueColors", valueColors_.texture()}});
  program.bind({{"chances", noise_.name()}}, 4, GL_TEXTURE_3D);
  glEnable(GL_BLEND);
  View::fill();
  glDisable(GL_DEPTH_TEST);
  drawSpecks(view, things.texture(1));
}

// Wide strides level the particles out, and narrower ones then hide those strides.
void LiquidPass::smooth(const View& view, std::string_view filter, gl::RenderTarget& image,
                        gl::RenderTarget& halfDone, const Strides& strides) {
  const glm::ivec2 size = surfaceSizeFor(view);
  for (const float stride : strides) {
    for (const bool across : {true, false}) {
      const gl::Program& program = view.into(across ? halfDone : image, size).useOnScreen(filter);
      program.bind({{"image", (across ? image : halfDone).texture()}});
      program.set("direction", glm::vec2(across, !across));
      program.set("stride", stride);
      View::fill();
    }
  }
}

void LiquidPass::drawSpecks(const View& view, GLuint thingDepths) const {
  const auto use = [&](std::string_view vertexFile) -> const gl::Program& {
    const gl::Program& program = view.use(vertexFile, "speck.frag");
    program.bind({{"surfaces", surface_.texture()}, {"thingDepths", thingDepths}});
    return program;
  };
  glEnable(GL_BLEND);
  if (!foamy_.particles.empty()) {
    // Specks keep their size in the tank, so a large particle has more of them.
    const float radius = std::min(view.tankSize() / view.byQuality(700.0F, 1000.0F, 1400.0F),
                                  0.3F * view.snapshot.spacing);
    const float room = std::pow(view.snapshot.spacing / radius, 2.0F);
    const int count = std::clamp(static_cast<int>(0.3F * room), 1, view.byQuality(3, 20, 64));
    const gl::Program& program = use("speck.vert");
    program.set("speckCount", count);
    foamy_.batch.drawCopies(view, program, radius, count);
  }
  if (!drops_.particles.empty()) {
    const gl::Program& program = use("drop.vert");
    program.set("isDrop", 1);
    drops_.batch.draw(view, program, 0.6F * view.snapshot.spacing);
  }
  glDisable(GL_BLEND);
}

}  // namespace sphlab
