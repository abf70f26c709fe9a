#pragma once

#include "analysis/chart.h"
#include "render/camera.h"

namespace sphlab::ui {

// Paints into the current ImGui window.
void paintChart(const Chart& chart, const Viewport& area);

}  // namespace sphlab::ui
