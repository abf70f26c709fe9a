#pragma once

#include <imgui.h>

#include "render/color_scale.h"

namespace sphlab::ui {

// As in the dark theme. `packed` gives their counterparts in the light one.
namespace color {
inline constexpr Rgb kPanel = 0x151B25;
inline constexpr Rgb kWell = 0x0F141C;  // Behind charts and in text fields.
inline constexpr Rgb kControl = 0x232C3B;
inline constexpr Rgb kControlHovered = 0x303C50;
inline constexpr Rgb kLine = 0x2A3445;
inline constexpr Rgb kText = 0xDFE5EE;
inline constexpr Rgb kDim = 0x94A1B4;
inline constexpr Rgb kAccent = 0x4DA8F5;
inline constexpr Rgb kGood = 0x5CD0A0;
inline constexpr Rgb kWarning = 0xF2B84B;
inline constexpr Rgb kBad = 0xF2756B;
inline constexpr Rgb kMark = 0xFFFFFF;  // Outlines what is selected.
inline constexpr Rgb kPopup = 0x1D2532;
inline constexpr Rgb kKnob = 0xC4D0E0;
inline constexpr Rgb kBehindError = 0x5A2A2A;
}  // namespace color

enum class Font { kBody, kHeading, kSmall, kTitle };

// `scale` is window units for each unit of the design.
void applyTheme(Theme theme, float scale, float pixelsPerUnit);
Theme currentTheme();

ImFont* font(Font which);

// A length of the design, which assumes 96 dots an inch, in window units.
float scaled(float length);

// In the current theme.
ImU32 packed(Rgb rgb, float opacity = 1);

}  // namespace sphlab::ui
