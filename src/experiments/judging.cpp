#include "experiments/judging.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>
#include <random>

#include "core/contract.h"

namespace sphlab {
namespace {

// A search of no points can be quicker than the clock's tick.
double logOfTime(double ms) {
  return std::log(std::max(ms, 1e-9));
}

Estimate estimateFromLogs(std::vector<double> logs, std::size_t comparisons) {
  SPHLAB_EXPECT(logs.size() >= 2 && comparisons >= 1);
  std::ranges::sort(logs);
  const std::size_t trimmed = logs.size() / 5;
  const auto middle = std::span(logs).subspan(trimmed, logs.size() - 2 * trimmed);
  const auto meanOf = [](std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  };
  const double mean = meanOf(middle);

  // In the variance, each value that was left out counts as the nearest that was kept.
  for (double& value : logs) value = std::clamp(value, middle.front(), middle.back());
  const double center = meanOf(logs);
  double squares = 0;
  for (const double value : logs) squares += (value - center) * (value - center);

  const auto kept = static_cast<double>(middle.size());
  const double tail = 0.005 / static_cast<double>(comparisons);
  const double margin =
      -quantile(boost::math::students_t(kept - 1), tail) * std::sqrt(squares / (kept * (kept - 1)));
  return {std::exp(mean), std::exp(mean - margin), std::exp(mean + margin)};
}

}  // namespace

Estimate estimate(std::span<const double> ms) {
  std::vector<double> logs(ms.size());
  std::ranges::transform(ms, logs.begin(), logOfTime);
  return estimateFromLogs(std::move(logs), 1);
}

Verdict judge(std::span<const double> aMs, std::span<const double> bMs, std::size_t comparisons) {
  std::vector<double> logs(std::min(aMs.size(), bMs.size()));
  for (std::size_t k = 0; k < logs.size(); ++k) logs[k] = logOfTime(bMs[k]) - logOfTime(aMs[k]);
  const Estimate ratio = estimateFromLogs(std::move(logs), comparisons);
  if (ratio.low > 1 && ratio.value >= 1 + kLeastDifference) return {Verdict::Kind::kAFaster, ratio};
  if (ratio.high < 1 && ratio.value <= 1 - kLeastDifference)
    return {Verdict::Kind::kBFaster, ratio};
  return {Verdict::Kind::kNoDifference, ratio};
}

std::vector<std::size_t> turnOrder(std::size_t count, std::size_t round) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, std::mt19937_64(round / 2));
  if (round % 2 == 1) std::ranges::reverse(order);
  return order;
}

}  // namespace sphlab
