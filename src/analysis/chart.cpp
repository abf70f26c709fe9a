#include "analysis/chart.h"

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

}  // namespace sphlab
