#include "render/view.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "core/vector.h"

namespace sphlab {

double gridStep(const Box& tank) {
  return tickStep(std::max({tank.extent(0), tank.extent(1), tank.extent(2)}), 12);
}

Rgb backdropOf(Theme theme) {
  return theme == Theme::kLight ? 0xFFFFFF : 0x0C1017;
}

// From the left and a little behind, so that shadows fall where the camera starts.
glm::vec3 towardSun(const glm::vec3& up) {
  return glm::normalize(0.5F * glm::vec3(-up.y, up.x, 0) + 0.8F * up + glm::vec3(0, 0, -0.3F));
}

glm::vec3 View::tankMiddle() const {
  return (toVector(snapshot.tank.min) + toVector(snapshot.tank.max)) / 2.0F;
}

float View::tankSize() const {
  return glm::distance(toVector(snapshot.tank.min), toVector(snapshot.tank.max));
}

glm::vec3 View::up() const {
  return {std::sin(snapshot.tilt()), std::cos(snapshot.tilt()), 0};
}

float View::pixelsPerMeter(float depth) const {
  const bool hasPerspective = projection[3][3] == 0;
  return projection[1][1] * static_cast<float>(pixels.w) / 2 / (hasPerspective ? depth : 1);
}

View View::into(gl::RenderTarget& target, glm::ivec2 targetSize) const {
  View other = *this;
  other.pixels = {0, 0, glm::max(targetSize, 1)};
  glDisable(GL_SCISSOR_TEST);
  target.begin(other.size());
  glBindTexture(GL_TEXTURE_2D, 0);  // Samplers that a pass does not use must not find its target.
  other.framebuffer = gl::boundFramebuffer();
  return other;
}

void View::resume() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(pixels.x, pixels.y, pixels.z, pixels.w);
  // Sprites are not clipped to the viewport.
  glScissor(pixels.x, pixels.y, pixels.z, pixels.w);
  glEnable(GL_SCISSOR_TEST);
}

const gl::Program& View::use(std::string_view vertexFile, std::string_view fragmentFile) const {
  const bool hasShadows = sunMaps.solidShade != 0;
  const std::string definitions = fmt::format(
      "#define FLAT {:d}\n#define LIQUID {:d}\n#define SHADOWS {:d}\n#define SOLIDS {:d}\n"
      "#define DYES {:d}\n#define QUALITY {}\n",
      isFlat(), markings.asLiquid, hasShadows, hasSolids(), tracesDyes, static_cast<int>(quality));
  const gl::Program& program =
      workshop.programs
          .try_emplace(fmt::format("{} {} {}", vertexFile, fragmentFile, definitions), vertexFile,
                       fragmentFile, definitions)
          .first->second;
  program.use();
  program.set("view", toView);
  program.set("projection", projection);
  program.set("viewport", glm::vec4(pixels));
  program.set("eye", glm::inverse(toView)[projection[3][3] == 0 ? 3 : 2]);
  program.set("tankMin", toVector(snapshot.tank.min));
  program.set("tankMax", toVector(snapshot.tank.max));
  program.set("tankSize", tankSize());
  program.set("spacing", snapshot.spacing);
  program.set("clearness", tankSize() / 5);
  program.set("paleness", std::min(8 * volume.dyedShare, 1.0F));
  program.set("up", up());
  program.set("sun", towardSun(up()));
  // It starts over now and then, so that a float can hold it.
  const double seconds = snapshot.water ? snapshot.water->seconds : 0;
  program.set("clock", static_cast<float>(std::fmod(seconds * std::sqrt(10 / tankSize()), 4096)));
  program.set("brush", markings.brush);
  program.set("showsDye", static_cast<int>(snapshot.colorBy == ColorBy::kSpeed));
  program.set("showsSlots", static_cast<int>(snapshot.colorBy == ColorBy::kSlot));
  program.set("isLight", static_cast<int>(markings.theme == Theme::kLight));

  program.set("gridStep", static_cast<float>(gridStep(snapshot.tank)));
  program.set("backdrop", unpacked(backdropOf(markings.theme)));
  program.set("hasFloor", static_cast<int>(snapshot.water.has_value()));
  // A tilted tank has left the ground.
  program.set("groundShown", std::max(1 - 8 * std::abs(snapshot.tilt()), 0.0F));
  constexpr int kUnitsOfThePass = 8;
  if (isFlat()) program.bind({{"waterAbove", waterAbove}}, kUnitsOfThePass);
  if (volume.contents != 0) {
    program.set("cell", volume.cell);
    program.set("agitation", volume.agitation);
    program.bind({{"contents", volume.contents}, {"colors", volume.colors}}, kUnitsOfThePass + 3,
                 GL_TEXTURE_3D);
  }
  if (hasShadows) {
    program.set("toSun", sunMaps.fromWorld);
    program.bind({{"solidShade", sunMaps.solidShade},
                  {"waterColumn", sunMaps.waterColumn},
                  {"caustics", sunMaps.caustics}},
                 kUnitsOfThePass);
  }
  glBindVertexArray(workshop.noVertices.name());
  return program;
}

}  // namespace sphlab
