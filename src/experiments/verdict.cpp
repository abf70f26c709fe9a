#include "experiments/verdict.h"

#include <cmath>

namespace sphlab {

Verdict judge(std::span<const double, kRepeats> ratios) {
  static_assert(kRepeats == 8);
  constexpr double kStudentT = 3.4995;  // Two-sided 99%, with 7 degrees of freedom.
  constexpr double kCount = kRepeats;
  double mean = 0;
  for (const double ratio : ratios) mean += std::log(ratio) / kCount;
  double variance = 0;
  for (const double ratio : ratios) variance += std::pow(std::log(ratio) - mean, 2) / (kCount - 1);
  const double margin = kStudentT * std::sqrt(variance / kCount);

  Verdict verdict{Verdict::Kind::kNoDifference, std::exp(mean), std::exp(mean - margin),
                  std::exp(mean + margin)};
  if (verdict.low > 1 && verdict.ratio >= 1 + kLeastDifference)
    verdict.kind = Verdict::Kind::kAFaster;
  if (verdict.high < 1 && verdict.ratio <= 1 - kLeastDifference)
    verdict.kind = Verdict::Kind::kBFaster;
  return verdict;
}

}  // namespace sphlab
