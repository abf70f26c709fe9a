#pragma once

#include <array>
#include <optional>

#include "fluid/hand.h"

namespace sphlab::ui {

struct ToolChoice {
  const char* name;
  std::optional<Tool> tool;  // Tilting is a setting instead.
  std::string_view help;
  std::string_view hint;  // What a drag does.
  bool needsFlat = false;
};

// Each has the key of its number, from 1.
inline constexpr std::array kToolChoices{
    ToolChoice{"Stir", Tool::kStir,
               "Drags the water along. On an obstacle or a body, carries that.",
               "stir, or carry a solid"},
    ToolChoice{"Grab", Tool::kGrab, "Lifts a handful of water. Let go while moving to throw it.",
               "grab and throw"},
    ToolChoice{"Push", Tool::kPush, "Drives the water away on all sides.", "push"},
    ToolChoice{"Pour", Tool::kPour,
               "Adds water of the chosen color. It waits wherever water is in the way.", "pour"},
    ToolChoice{"Drain", Tool::kDrain, "Takes water away.", "drain"},
    ToolChoice{"Dye", Tool::kDye, "Paints the water in the chosen color.", "dye"},
    ToolChoice{"Tilt", std::nullopt, "Drag sideways to turn the tank. A click levels it again.",
               "tilt the tank"},
    ToolChoice{"Wall", Tool::kWall, "Draws a wall, in 2D.", "draw a wall", true},
    ToolChoice{"Erase", Tool::kErase, "Rubs out walls, obstacles and bodies, in 2D.",
               "erase solids", true},
};

// How the user has chosen to work and see the water.
struct Toolbox {
  std::size_t choice = 0;
  std::uint8_t pouredDye = 0;
  std::uint8_t paintedDye = 1;
  bool showsLiquid = false;

  const ToolChoice& current() const { return kToolChoices[choice]; }
  std::uint8_t& dye() { return current().tool == Tool::kPour ? pouredDye : paintedDye; }
};

}  // namespace sphlab::ui
