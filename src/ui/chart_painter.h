#pragma once

#include "charts/chart.h"

namespace sphlab::ui {

// As an item of the current ImGui window.
void drawChart(const Chart& chart, glm::vec2 size);

}  // namespace sphlab::ui
