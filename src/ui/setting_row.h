// A line of a panel that edits one row of the settings table.
#pragma once

#include <string_view>

#include "ui/session.h"
#include "ui/slider_scale.h"

namespace sphlab::ui {

// Starts a line with a label, and returns the width left for its control.
float rowLabel(std::string_view label, std::string_view help);

void choiceRow(Session& session, std::string_view key,
               const std::function<std::string(std::size_t)>& whyDisabled = nullptr);

// A slider, a field to type in, and the unit. While the setting is automatic, or follows from
// another, it shows `implied`.
void numberRow(Session& session, const Setting& setting, const SliderScale& scale,
               double implied = 0);

}  // namespace sphlab::ui
