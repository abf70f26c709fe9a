// A line of a panel that edits one row of the settings table.
#pragma once

#include <string_view>

#include "session/playback.h"
#include "ui/slider_scale.h"
#include "ui/theme.h"

namespace sphlab::ui {

// Starts a line with a label, and returns the width left for its control.
float rowLabel(std::string_view label, std::string_view help, Rgb rgb = color::kDim);

// Both rows mark a value that differs from the scene's, and a right click goes back to that.

// The mark alone, added to the last line, for a setting that has no row.
void markIfChanged(const Status& status, Playback& playback, const Setting& setting);

void choiceRow(const Status& status, Playback& playback, std::string_view key,
               const std::function<std::string(std::size_t)>& whyDisabled = nullptr);

// A slider, a field to type in, and the unit. While the setting is automatic, or follows from
// another, it shows `implied`.
void numberRow(const Status& status, Playback& playback, const Setting& setting,
               const SliderScale& scale, double implied = 0);

}  // namespace sphlab::ui
