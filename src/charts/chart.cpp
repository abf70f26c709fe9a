#include "charts/chart.h"

#include <algorithm>
#include <cmath>

namespace sphlab {

double tickStep(double range, int maxParts) {
  const double least = range / maxParts;
  const double decade = std::pow(10.0, std::floor(std::log10(least)));
  for (const double multiple : {1.0, 2.0, 5.0}) {
    if (multiple * decade >= least) return multiple * decade;
  }
  return 10 * decade;
}

Axis Axis::upTo(std::string label, double largest) {
  largest = std::max(largest, 1e-6);
  const double step = tickStep(largest, 4);
  return {std::move(label), 0, step * std::ceil(largest / step)};
}

Axis Axis::decades(std::string label, double smallest, double largest) {
  const double low = std::floor(std::log10(std::max(smallest, 1e-6)));
  const double high = std::max(low + 1, std::ceil(std::log10(std::max(largest, 1e-6))));
  return {std::move(label), std::pow(10.0, low), std::pow(10.0, high), true};
}

Axis Axis::ofNames(std::string label, std::vector<std::string> names) {
  const double end = static_cast<double>(names.size()) - 0.5;
  return {std::move(label), -0.5, end, false, std::move(names)};
}

std::vector<glm::dvec2> thinKeepingSpikes(std::span<const double> values, std::size_t buckets) {
  std::vector<glm::dvec2> points;
  const std::size_t width = (values.size() + buckets - 1) / buckets;
  for (std::size_t first = 0; first < values.size(); first += width) {
    const auto stretch = values.subspan(first, std::min(width, values.size() - first));
    const auto [lowest, highest] = std::minmax_element(stretch.begin(), stretch.end());
    const auto add = [&](auto value) { points.emplace_back(&*value - values.data() + 1, *value); };
    add(std::min(lowest, highest));
    if (lowest != highest) add(std::max(lowest, highest));
  }
  return points;
}

}  // namespace sphlab
