#pragma once

#include <optional>

#include "experiments/reports/stages.h"
#include "session/frame_history.h"

namespace sphlab {

// Stage times frame by frame, with the baseline, if any, to the left on the same scale.
Chart timingChart(const FrameHistory& history, const std::optional<Stretch>& baseline);

}  // namespace sphlab
