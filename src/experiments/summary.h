#pragma once

#include <vector>

namespace sphlab {

struct Summary {
  double mean = 0;
  // By nearest rank, so each is a value that really occurred.
  double p50 = 0;
  double p95 = 0;
  double p99 = 0;
  double max = 0;
  double meanOfWorstPercent = 0;  // Of the largest 1% of the values, and at least one.
};

// By nearest rank. There is at least one value.
double percentileOf(const std::vector<double>& sorted, double percent);

// All zero when there are no values.
Summary summarize(std::vector<double> values);

}  // namespace sphlab
