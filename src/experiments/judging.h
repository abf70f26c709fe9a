// How Compare, Sweep and Tune judge. Each times its cases once in every round. Rounds are the unit,
// because consecutive frames are correlated.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace sphlab {

// Times that differ by a smaller share count as equal, however certain the difference is.
inline constexpr double kLeastDifference = 0.02;

// A value with its 99% confidence interval.
struct Estimate {
  double value = 1;
  double low = 1;
  double high = 1;
};

inline Estimate inverseOf(const Estimate& ratio) {
  return {1 / ratio.value, 1 / ratio.high, 1 / ratio.low};
}

// The geometric mean of two or more times, without their lowest and their highest fifth:
// a round in which the machine was busy must not hide a difference. The interval is Student's t for
// a trimmed mean.
Estimate estimate(std::span<const double> ms);

struct Verdict {
  enum class Kind { kAFaster, kBFaster, kNoDifference };

  Kind kind = Kind::kNoDifference;
  Estimate ratio;  // B's time over A's.

  std::string_view key() const {
    return kind == Kind::kAFaster   ? "a_faster"
           : kind == Kind::kBFaster ? "b_faster"
                                    : "no_difference";
  }
};

// The same estimate, of the ratio in each round that both have, so that a slow spell of the machine
// cancels. The interval is widened for the number of `comparisons`, by Bonferroni's rule.
Verdict judge(std::span<const double> aMs, std::span<const double> bMs,
              std::size_t comparisons = 1);

// The order in which `count` cases take their turns in a round. It is shuffled, and reversed in the
// round after, so that neither a drift nor a place in the order favors any case.
std::vector<std::size_t> turnOrder(std::size_t count, std::size_t round);

}  // namespace sphlab
