#pragma once

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace sphlab::ui {

// How a slider's travel, from 0 to 1, maps to round values. Typing can give any other.
struct SliderScale {
  enum class Kind { kLinear, kLogarithmic, kPowersOfTwo };

  Kind kind = Kind::kLinear;
  double min = 0;
  double max = 1;
  double stepsPerUnit = 1;  // Linear only.

  double travelOf(double value) const {
    value = std::clamp(value, min, max);
    if (kind == Kind::kLinear) return max > min ? (value - min) / (max - min) : 0;
    return std::log(value / min) / std::log(max / min);
  }

  double valueAt(double travel) const {
    travel = std::clamp(travel, 0.0, 1.0);
    if (kind == Kind::kLinear) {
      return std::round(std::lerp(min, max, travel) * stepsPerUnit) / stepsPerUnit + 0.0;
    }
    const double value = min * std::pow(max / min, travel);
    if (kind == Kind::kPowersOfTwo) return std::exp2(std::round(std::log2(value)));
    return roundToDigits(value, 2);
  }
};

}  // namespace sphlab::ui
