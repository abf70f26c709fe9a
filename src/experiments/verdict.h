#pragma once

#include <span>
#include <string_view>

namespace sphlab {

inline constexpr std::size_t kRepeats = 8;

// Times that differ by a smaller share count as equal, however certain the difference is.
inline constexpr double kLeastDifference = 0.02;

struct Verdict {
  enum class Kind { kAFaster, kBFaster, kNoDifference };

  Kind kind = Kind::kNoDifference;
  // B's time over A's, and its 99% confidence interval.
  double ratio = 1;
  double low = 1;
  double high = 1;

  std::string_view key() const {
    return kind == Kind::kAFaster   ? "a_faster"
           : kind == Kind::kBFaster ? "b_faster"
                                    : "no_difference";
  }
};

// From one ratio for each repeat: Student's t on their logarithms. Repeats are the unit, because
// consecutive frames are correlated.
Verdict judge(std::span<const double, kRepeats> ratios);

}  // namespace sphlab
