#include "analysis/timing_chart.h"

#include <algorithm>
#include <cmath>

namespace sphlab {
namespace {

// Frames are aligned to the span's right end.
Span spanOf(std::string title, const std::deque<FrameRecord>& frames, double fromX, double toX) {
  Span span{std::move(title), fromX, toX, {}};
  for (const Stage& stage : kStages) {
    Series& series = span.series.emplace_back(
        Series{stage.style, stage.color, toX - static_cast<double>(frames.size()), {}});
    for (const FrameRecord& frame : frames) series.values.push_back(frame.*stage.time);
  }
  return span;
}

// A rare spike runs off the top instead of flattening everything else.
double heightFor(const Stretch& stretch) {
  return 1.2 * stretch.summaryOf(&FrameRecord::frameMs).p95;
}

}  // namespace

Chart timingChart(const FrameHistory& history, const std::optional<Stretch>& baseline) {
  constexpr double kLength = FrameHistory::kLength;
  constexpr double kGap = 8;
  Chart chart;
  chart.unit = "ms";
  double height = std::max(heightFor(history.current()), heightFor({"", history.frames()}));
  double liveFrom = 0;
  if (baseline) {
    const double width = std::max(static_cast<double>(baseline->frames.size()), kLength / 3);
    chart.spans.push_back(spanOf("Baseline", baseline->frames, 0, width));
    chart.levels.push_back(
        {"baseline mean", 0xFFFFFF, baseline->summaryOf(&FrameRecord::frameMs).mean});
    height = std::max(height, heightFor(*baseline));
    liveFrom = width + kGap;
  } else {
    chart.levels.push_back({"real time", 0x8D99AB, 1000 * kFrameSeconds});
  }
  chart.maxX = liveFrom + kLength;
  chart.spans.push_back(spanOf("Last 300 frames", history.frames(), liveFrom, chart.maxX));

  height = std::max(height, 0.01);
  const double step = tickStep(height, 4);
  chart.maxY = step * std::ceil(height / step);
  return chart;
}

}  // namespace sphlab
