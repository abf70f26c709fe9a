#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "charts/chart.h"
#include "core/text.h"

namespace sphlab {
namespace {

constexpr Rgb kGridColor = 0x2A3445;
constexpr Rgb kLabelColor = 0x94A1B4;
constexpr float kLineHeight = 16;
constexpr float kLetterWidth = 6.4F;  // Near enough to reserve room by.

using Ticks = std::vector<std::pair<double, std::string>>;

float widthOf(const std::string& words) {
  return kLetterWidth * static_cast<float>(words.size());
}

Ticks ticksOf(const Axis& axis, int most) {
  Ticks ticks;
  const auto addNumber = [&](double value) {
    ticks.emplace_back(
        value, value >= 1000 ? withThousands(std::llround(value)) : fmt::format("{:g}", value));
  };
  if (!axis.names.empty()) {
    for (std::size_t k = 0; k < axis.names.size(); k += (axis.names.size() + 15) / 16)
      ticks.emplace_back(k, axis.names[k]);
  } else if (axis.logarithmic) {
    for (int k = 0; axis.min * std::pow(10.0, k) <= axis.max * 1.001; ++k)
      addNumber(axis.min * std::pow(10.0, k));
  } else if (!axis.label.empty()) {
    const double step = tickStep(axis.max - axis.min, most);
    const double end = axis.max + 0.001 * (axis.max - axis.min);
    for (auto k = std::llround(std::ceil(axis.min / step - 0.001)); k * step <= end; ++k)
      addNumber(k * step);
  }
  return ticks;
}

class Plot {
 public:
  Plot(const Chart& chart, glm::vec2 size, Canvas& canvas)
      : chart_(chart), canvas_(canvas), xTicks_(ticksOf(chart.x, 6)), yTicks_(ticksOf(chart.y, 4)) {
    float labels = 20;
    for (const auto& tick : yTicks_) labels = std::max(labels, widthOf(tick.second));
    const float legendRows = paintLegend(size.x);
    min_ = {std::min(labels + 16, 0.45F * size.x), 6 + kLineHeight * legendRows + 4};
    max_ = size - (xTicks_.empty() ? glm::vec2(8, 10) : glm::vec2(30, 2 * kLineHeight + 8));
  }

  void paintAxes() const {
    for (const auto& [value, name] : yTicks_) {
      const float y = std::round(at({chart_.x.min, value}).y);
      if (chart_.y.names.empty()) segment({min_.x, y}, {max_.x, y}, kGridColor);
      canvas_.text(name, {min_.x - 6, y}, {1, 0.5}, kLabelColor);
    }
    for (const auto& [value, name] : xTicks_) {
      const float x = std::round(at({value, chart_.y.min}).x);
      if (chart_.x.names.empty()) segment({x, min_.y}, {x, max_.y}, kGridColor);
      canvas_.text(name, {x, max_.y + 4}, {0.5, 0}, kLabelColor);
    }
    canvas_.text(chart_.x.label, {(min_.x + max_.x) / 2, max_.y + 4 + kLineHeight}, {0.5, 0},
                 kLabelColor);
    canvas_.text(chart_.y.label, {8, 5}, {0, 0}, kLabelColor);
    for (const auto& [x, words] : chart_.captions)
      canvas_.text(words, {at({x, 0}).x + 2, 5}, {0, 0}, kLabelColor);
  }

  void paintBar(const Bar& bar) const {
    const glm::vec2 min = glm::min(at(bar.from), at(bar.to));
    const glm::vec2 max = glm::max(at(bar.from), at(bar.to));
    canvas_.rectangle(min, max, bar.color);
    if (bar.label.empty() || widthOf(bar.label) > max.x - min.x + 4) return;
    const bool isLight =
        3 * (bar.color >> 16U) + 6 * (bar.color >> 8U & 255U) + (bar.color & 255U) > 1150;
    canvas_.text(bar.label, (min + max) / 2.0F, {0.5, 0.5}, isLight ? 0x000000 : 0xF8F8F8);
  }

  // A line is left out where it is off the scale.
  void paintSeries(const Series& series) const {
    std::vector<glm::vec2> run;
    const auto stroke = [&] {
      for (std::size_t k = 1; series.style == Series::Style::kDashed && k < run.size(); ++k)
        dashes(run[k - 1], run[k], series.color);
      if (series.style != Series::Style::kDashed && run.size() > 1) {
        canvas_.line(run, series.color, series.style == Series::Style::kMarked ? 2 : 1);
      }
      run.clear();
    };
    for (const glm::dvec2& point : series.points) {
      if (!(point.y <= chart_.y.max * 1.001)) {
        stroke();
        continue;
      }
      run.push_back(at(point));
      if (series.style == Series::Style::kMarked)
        canvas_.rectangle(run.back() - 3.0F, run.back() + 3.0F, series.color);
    }
    stroke();
    for (std::size_t k = 0; k < series.intervals.size(); ++k) {
      const glm::vec2 low = at({series.points[k].x, series.intervals[k][0]});
      const glm::vec2 high = at({series.points[k].x, series.intervals[k][1]});
      segment(low, high, series.color);
      for (const glm::vec2 end : {low, high})
        segment(end - glm::vec2(5, 0), end + glm::vec2(5, 0), series.color);
    }
  }

 private:
  // At the right, on as many rows as it takes. Returns their number.
  float paintLegend(float width) const {
    const auto roomFor = [](const Series& series) { return widthOf(series.name) + 22; };
    std::vector<std::pair<float, std::vector<const Series*>>> rows(1);  // With their widths.
    for (const Series& series : chart_.series) {
      if (series.name.empty()) continue;
      const float used = rows.back().first;
      if (used > 0 && used + roomFor(series) > width - widthOf(chart_.y.label) - 24)
        rows.emplace_back();
      rows.back().first += roomFor(series);
      rows.back().second.push_back(&series);
    }
    glm::vec2 pen(0, 5);
    for (const auto& [used, entries] : rows) {
      pen.x = width - 8 - used;
      for (const Series* series : entries) {
        if (series->style == Series::Style::kDashed) {
          dashes(pen + glm::vec2(0, 7), pen + glm::vec2(14, 7), series->color);
        } else {
          canvas_.rectangle(pen + glm::vec2(4, 2), pen + glm::vec2(14, 12), series->color);
        }
        canvas_.text(series->name, pen + glm::vec2(18, 0), {0, 0}, kLabelColor);
        pen.x += roomFor(*series);
      }
      pen.y += kLineHeight;
    }
    return static_cast<float>(rows.size());
  }

  glm::vec2 at(glm::dvec2 point) const {
    const auto share = [](const Axis& axis, double value) {
      value = std::clamp(value, axis.min, axis.max);
      return static_cast<float>(axis.logarithmic
                                    ? std::log(value / axis.min) / std::log(axis.max / axis.min)
                                    : (value - axis.min) / (axis.max - axis.min));
    };
    return {std::lerp(min_.x, max_.x, share(chart_.x, point.x)),
            std::lerp(max_.y, min_.y, share(chart_.y, point.y))};
  }

  void segment(glm::vec2 from, glm::vec2 to, Rgb color) const {
    canvas_.line(std::array{from, to}, color, 1);
  }

  void dashes(glm::vec2 from, glm::vec2 to, Rgb color) const {
    const int parts = 2 * static_cast<int>(glm::distance(from, to) / 10) + 1;
    const glm::vec2 part = (to - from) / static_cast<float>(parts);
    for (int k = 0; k < parts; k += 2)
      segment(from + part * static_cast<float>(k), from + part * static_cast<float>(k + 1), color);
  }

  const Chart& chart_;
  Canvas& canvas_;
  Ticks xTicks_;
  Ticks yTicks_;
  glm::vec2 min_{};
  glm::vec2 max_{};
};

}  // namespace

void paintChart(const Chart& chart, glm::vec2 size, Canvas& canvas) {
  const Plot plot(chart, size, canvas);
  plot.paintAxes();
  for (const Bar& bar : chart.bars) plot.paintBar(bar);
  for (const Series& series : chart.series) plot.paintSeries(series);
}

}  // namespace sphlab
