#include "analysis/summary.h"

#include <algorithm>
#include <numeric>

namespace sphlab {

Summary summarize(std::vector<double> values) {
  if (values.empty()) return {};
  std::sort(values.begin(), values.end());
  const auto percentile = [&](std::size_t percent) {
    return values[(values.size() * percent + 99) / 100 - 1];
  };
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  return {sum / static_cast<double>(values.size()), percentile(50), percentile(95), percentile(99),
          values.back()};
}

}  // namespace sphlab
