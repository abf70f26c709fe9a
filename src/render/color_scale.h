#pragma once

#include <array>
#include <span>
#include <string_view>

#include "charts/chart.h"
#include "session/snapshot.h"

namespace sphlab {

struct ColorMode {
  std::string_view name;
  std::string_view help;
};

// In the order of ColorBy.
inline constexpr std::array kColorModes{
    ColorMode{"Speed", "How fast each particle moves."},
    ColorMode{"Density",
              "The textbook sum of mass times the poly6 kernel over the neighbors. It is low at "
              "the surface and the walls, where neighbors are missing."},
    ColorMode{"Neighbors", "How many other particles are within the interaction radius."},
    ColorMode{"Hash slot",
              "Particles in one slot share a color, so the cells show. Shrink the table and the "
              "colors start to repeat."},
    ColorMode{"Height", "How high each particle is."},
    ColorMode{"Pressure",
              "Above that of the air. Still water adds 9.81 kPa for each meter of depth."},
    ColorMode{"Vorticity",
              "Twice the rate at which the water turns, which shows eddies. In 2D, "
              "counterclockwise is positive."},
};

inline glm::vec3 unpacked(Rgb rgb) {
  return glm::vec3(rgb >> 16U & 255U, rgb >> 8U & 255U, rgb & 255U) / 255.0F;
}

// How a snapshot's values become colors. The particles and the legend both use it.
struct ColorScale {
  std::span<const Rgb> stops;  // Evenly spaced from `min` to `max`.
  float min = 0;
  float max = 1;
  std::string_view unit;

  // `share` runs from 0 at `min` to 1 at `max`.
  Rgb at(float share) const;
};

// Of a cell or a slot, by how it is used.
ColorScale occupancyScale(const Snapshot& snapshot);
Rgb colorOfSlot(std::uint32_t slot);
inline constexpr Rgb kAloneColor = 0x3F7FC4;
inline constexpr Rgb kCollisionColor = 0xFF5A2E;
inline constexpr Rgb kDimmedCellColor = 0x1C2533;

// In the order of Role. They differ in lightness and from blue to yellow, so that the color-blind
// can tell them apart. So do the slots' colors.
inline constexpr std::array<Rgb, 5> kRoleColors{0x364B6B, 0xFFFFFF, 0x3FD9A8, 0x6F82F0,
                                                kCollisionColor};
constexpr Rgb colorOf(Role role) {
  return kRoleColors[static_cast<std::size_t>(role)];
}

enum class Theme { kDark, kLight };

ColorScale colorScaleOf(const Snapshot& snapshot, Theme theme);

// Colors are written for the dark theme. Those that would not do on white have a counterpart, and
// all others serve both.
struct Counterpart {
  Rgb dark;
  Rgb light;
};

// For the colors of this file.
Rgb inTheme(Rgb dark, Theme theme);

}  // namespace sphlab
