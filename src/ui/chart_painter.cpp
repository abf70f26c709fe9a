#include "ui/chart_painter.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

class Plot {
 public:
  Plot(const Chart& chart, const Viewport& area)
      : chart_(chart),
        min_(area.origin + glm::vec2(scaled(40), scaled(22))),
        max_(area.origin + area.size - glm::vec2(scaled(8), scaled(10))),
        list_(*ImGui::GetWindowDrawList()) {}

  void paintAxis() const {
    const double step = tickStep(chart_.maxY, 4);
    for (int tick = 0; tick * step <= chart_.maxY * 1.001; ++tick) {
      const float height = std::round(y(tick * step));
      list_.AddLine({min_.x, height}, {max_.x, height}, packed(color::kLine));
      annotate(fmt::format("{:g}", tick * step), {min_.x - scaled(6), height}, {1, 0.5});
    }
    annotate(chart_.unit, {min_.x - scaled(6), min_.y - scaled(6)}, {1, 1});
  }

  void paintSpan(const Span& span) const {
    annotate(span.title, {x(span.fromX) + scaled(2), min_.y - scaled(6)}, {0, 1});
    std::vector<double> stack;
    for (const Series& series : span.series) {
      if (series.style == Series::Style::kLine) {
        paintLine(series);
        continue;
      }
      stack.resize(std::max(stack.size(), series.values.size()));
      for (std::size_t k = 0; k < series.values.size(); ++k) {
        const double left = series.firstX + static_cast<double>(k);
        const float bottom = y(stack[k]);
        stack[k] += series.values[k];
        list_.AddRectFilled({x(left), y(stack[k])}, {x(left + 1), bottom}, packed(series.color));
      }
    }
  }

  void paintLevel(const Level& level) const {
    if (level.value > chart_.maxY) return;
    const float height = std::round(y(level.value));
    const float dash = scaled(5);
    for (int k = 0; min_.x + 2 * dash * static_cast<float>(k) < max_.x; ++k) {
      const float left = min_.x + 2 * dash * static_cast<float>(k);
      list_.AddLine({left, height}, {std::min(left + dash, max_.x), height}, packed(level.color));
    }
    annotate("- - " + level.label, {max_.x, min_.y - scaled(6)}, {1, 1}, level.color);
  }

 private:
  float x(double value) const {
    return std::lerp(min_.x, max_.x, static_cast<float>(value / chart_.maxX));
  }
  float y(double value) const {
    return std::lerp(max_.y, min_.y, static_cast<float>(std::min(value / chart_.maxY, 1.0)));
  }

  // Left out where it is off the scale.
  void paintLine(const Series& series) const {
    const auto stroke = [&] { list_.PathStroke(packed(series.color, 0.85F), 0, scaled(1)); };
    for (std::size_t k = 0; k < series.values.size(); ++k) {
      if (series.values[k] > chart_.maxY) {
        stroke();
      } else {
        list_.PathLineTo({x(series.firstX + static_cast<double>(k) + 0.5), y(series.values[k])});
      }
    }
    stroke();
  }

  const Chart& chart_;
  glm::vec2 min_;
  glm::vec2 max_;
  ImDrawList& list_;
};

}  // namespace

void paintChart(const Chart& chart, const Viewport& area) {
  const Plot plot(chart, area);
  plot.paintAxis();
  for (const Span& span : chart.spans) plot.paintSpan(span);
  for (const Level& level : chart.levels) plot.paintLevel(level);
}

}  // namespace sphlab::ui
