#include "ui/panels/timing_chart.h"

#include <algorithm>

#include "ui/theme.h"

namespace sphlab {
namespace {

// The last frame ends at `toX`.
void addFrames(Chart& chart, const std::deque<FrameRecord>& frames, double toX) {
  std::vector<double> stacked(frames.size());
  for (const Stage& stage : kStages) {
    if (!stage.isInFrame) chart.series.push_back({"", stage.color});
    for (std::size_t k = 0; k < frames.size(); ++k) {
      const double x = toX - static_cast<double>(frames.size() - k);
      const double time = frames[k].*stage.time;
      if (stage.isInFrame) {
        chart.bars.push_back({{x, stacked[k]}, {x + 1, stacked[k] + time}, stage.color});
        stacked[k] += time;
      } else {
        chart.series.back().points.emplace_back(x + 0.5, time);
      }
    }
  }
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
  double height = std::max({0.01, heightFor(history.current()), heightFor({"", history.frames()})});
  double liveFrom = 0;
  if (baseline) {
    const double width = std::max(static_cast<double>(baseline->frames.size()), kLength / 3);
    addFrames(chart, baseline->frames, width);
    chart.captions.emplace_back(0, "Baseline");
    height = std::max(height, heightFor(*baseline));
    liveFrom = width + kGap;
  }
  chart.x.max = liveFrom + kLength;
  chart.y = Axis::upTo("ms", height);
  addFrames(chart, history.frames(), chart.x.max);
  chart.captions.emplace_back(liveFrom, "Last 300 frames");

  const double level =
      baseline ? baseline->summaryOf(&FrameRecord::frameMs).mean : 1000 * kFrameSeconds;
  if (level <= chart.y.max) {
    chart.series.push_back({baseline ? "baseline mean" : "real time",
                            ui::color::kText,
                            Series::Style::kDashed,
                            {{0, level}, {chart.x.max, level}}});
  }
  return chart;
}

}  // namespace sphlab
