#include "experiments/summary.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sphlab {

double percentileOf(const std::vector<double>& sorted, double percent) {
  const double rank = std::ceil(static_cast<double>(sorted.size()) * percent / 100 - 1e-9);
  return sorted[static_cast<std::size_t>(std::max(rank, 1.0)) - 1];
}

Summary summarize(std::vector<double> values) {
  if (values.empty()) return {};
  std::sort(values.begin(), values.end());
  const auto meanOfLargest = [&](std::size_t count) {
    return std::accumulate(values.end() - static_cast<std::ptrdiff_t>(count), values.end(), 0.0) /
           static_cast<double>(count);
  };
  return {meanOfLargest(values.size()),
          percentileOf(values, 50),
          percentileOf(values, 95),
          percentileOf(values, 99),
          values.back(),
          meanOfLargest(std::max<std::size_t>(values.size() / 100, 1))};
}

}  // namespace sphlab
