#include "io/points/point_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/error.h"
#include "core/text.h"
#include "io/points/point_formats.h"
#include "search/filter/distance_filter.h"
#include "search/methods/bvh.h"

namespace sphlab {
namespace {

// Of an even sample of the points. There is at least one.
template <class ValueOf>
double medianOf(const RawPoints& raw, const ValueOf& valueOf) {
  std::vector<double> values(std::min<std::size_t>(raw.size(), 1001));
  for (std::size_t k = 0; k < values.size(); ++k)
    values[k] = valueOf(raw[k * raw.size() / values.size()]);
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// The median on each axis where that is far from 0, compared with the spread. Medians, so that the
// rows of 0, 0, 0 that scanners write do not count.
std::array<double, 3> localOrigin(const RawPoints& raw) {
  std::array<double, 3> median{};
  double spread = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    median[axis] = medianOf(raw, [&](const auto& point) { return point[axis]; });
    spread = std::max(spread, medianOf(raw, [&](const auto& point) {
                        return std::abs(point[axis] - median[axis]);
                      }));
  }
  for (double& center : median) {
    if (std::abs(center) <= 32 * spread) center = 0;
  }
  return median;
}

void requireFinite(const InputStream& input, const RawCloud& cloud) {
  for (std::size_t i = 0; i < cloud.points.size(); ++i) {
    for (const double coordinate : cloud.points[i]) {
      if (std::isfinite(coordinate)) continue;
      input.fail(fmt::format("point {} has {} coordinate", withThousands(i + 1),
                             std::isnan(coordinate) ? "a NaN" : "an infinite"));
    }
    if (i < cloud.extras.size() && !std::isfinite(cloud.extras[i]))
      input.fail(fmt::format("point {} has {} in the chosen column", withThousands(i + 1),
                             cloud.extras[i]));
  }
}

// The share of the radius within which a distance may fall on either side of it.
constexpr double kRadiusTolerance = 1e-3;

double distanceBetween(const RawPoint& a, const RawPoint& b) {
  const RawPoint offset{a[0] - b[0], a[1] - b[1], a[2] - b[2]};
  return std::sqrt(offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2]);
}

double roundingErrorOf(const PointFile& file, std::size_t i) {
  const Point& point = file.points[i];
  return distanceBetween(file.exact[i], {point[0], point[1], point[2]});
}

// The points that rounding moves by more than `limit`. Of several at one spot, such as a scanner's
// rows of 0, 0, 0, one stands for all.
std::vector<std::size_t> pointsMovedBeyond(const PointFile& file, double limit) {
  std::vector<std::size_t> moved;
  for (std::size_t i = 0; i < file.points.size(); ++i) {
    if (roundingErrorOf(file, i) > limit) moved.push_back(i);
  }
  const auto spotOf = [&](std::size_t i) -> const RawPoint& { return file.exact[i]; };
  std::ranges::stable_sort(moved, {}, spotOf);
  const auto shareSpot = [&](std::size_t i, std::size_t j) { return spotOf(i) == spotOf(j); };
  moved.erase(std::unique(moved.begin(), moved.end(), shareSpot), moved.end());
  return moved;
}

void requireSameVerdict(const PointFile& file, std::size_t i, std::size_t j, double radius) {
  float roundedSquared = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const float offset = file.points[i][axis] - file.points[j][axis];
    roundedSquared += offset * offset;
  }
  const bool isFound = roundedSquared < static_cast<float>(radius) * static_cast<float>(radius);
  const double exact = distanceBetween(file.exact[i], file.exact[j]);
  if (isFound == (exact < radius) || std::abs(exact - radius) <= kRadiusTolerance * radius) return;
  throw InputError(
      fmt::format("the points lie too far apart for a radius of {}: points {} and {} are {:.4g} "
                  "apart, but {:.4g} as floats, even from a local origin; split the file into "
                  "areas, or use a larger radius",
                  radius, i + 1, j + 1, exact, std::sqrt(roundedSquared)));
}

PointFile readAndRound(InputStream& input, const ColumnChoice& choice) {
  RawCloud cloud = readPointsOfAnyFormat(input, choice);
  requireFinite(input, cloud);
  PointFile file;
  file.exact = std::move(cloud.points);
  file.extras = std::move(cloud.extras);
  file.note = std::move(cloud.note);
  RawPoints& raw = file.exact;
  if (raw.empty()) {
    file.note = "the file holds no points";
    return file;
  }
  if (std::ranges::all_of(raw, [](const RawPoint& point) { return point[2] == 0; })) {
    file.dimensions = 2;
  }
  file.points.assign(raw.size(), Point{});
  file.origin = localOrigin(raw);
  for (std::size_t i = 0; i < raw.size(); ++i) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double local = raw[i][axis] - file.origin[axis];
      if (!(std::abs(local) <= std::numeric_limits<float>::max())) {
        input.fail(fmt::format("point {} has the coordinate {}, which does not fit a float", i + 1,
                               raw[i][axis]));
      }
      raw[i][axis] = local;
      file.points[i][axis] = static_cast<float>(local);
    }
  }
  return file;
}

}  // namespace

PointFile readPointFile(const std::filesystem::path& path, std::string_view columns,
                        const ReadOptions& options) {
  const ColumnChoice choice{parseColumnList(columns), std::string(trimmed(options.extraColumn))};
  InputStream input(path, options.onProgress);
  try {
    return readAndRound(input, choice);
  } catch (const std::bad_alloc&) {
    throw InputError(path.string() + ": there is not enough memory for its points");
  }
}

// Rounding changes a distance by at most twice the error of the point that it moves more. So only
// points that move by over half the tolerance need a look, and only that far beyond the radius.
void requirePrecision(const PointFile& file, double radius) {
  const std::vector<std::size_t> moved = pointsMovedBeyond(file, kRadiusTolerance * radius / 2);
  if (moved.empty()) return;
  Bvh tree;
  tree.build({file.points, file.dimensions, static_cast<float>(kMinRadius)}, {});
  FilterScratch scratch;
  for (const std::size_t i : moved) {
    const auto reach =
        static_cast<float>((1 + kRadiusTolerance) * (radius + 2 * roundingErrorOf(file, i)));
    for (const std::uint32_t j : pointsWithin(tree, file.points[i], reach, scratch)) {
      requireSameVerdict(file, i, j, radius);
    }
  }
}

void requirePrecision(const PointFile& file, std::span<const double> radii) {
  double worst = 0;
  for (std::size_t i = 0; i < radii.size(); ++i) {
    const double error = roundingErrorOf(file, i);
    if (error > kRadiusTolerance * radii[i] / 2) worst = std::max(worst, error);
  }
  if (worst == 0) return;
  Bvh tree;
  tree.build({file.points, file.dimensions, static_cast<float>(kMinRadius)}, {});
  FilterScratch scratch;
  for (std::size_t i = 0; i < radii.size(); ++i) {
    // Rounding moves the points around this one by no more than about this.
    const double error = std::numeric_limits<float>::epsilon() * distanceBetween(file.exact[i], {});
    if (std::min(error, worst) <= kRadiusTolerance * radii[i] / 2) continue;
    const auto reach = static_cast<float>((1 + kRadiusTolerance) * (radii[i] + 2 * error));
    for (const std::uint32_t j : pointsWithin(tree, file.points[i], reach, scratch)) {
      if (radii[j] <= radii[i]) requireSameVerdict(file, i, j, radii[i]);
    }
  }
}

void append(PointFile& file, const PointFile& other) {
  if (other.points.empty()) return;
  if (file.points.empty()) {
    file = other;
    return;
  }
  file.dimensions = std::max(file.dimensions, other.dimensions);
  file.extras.insert(file.extras.end(), other.extras.begin(), other.extras.end());
  file.exact.reserve(file.exact.size() + other.exact.size());
  file.points.reserve(file.exact.capacity());
  for (RawPoint exact : other.exact) {
    Point rounded{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      exact[axis] += other.origin[axis] - file.origin[axis];
      if (std::abs(exact[axis]) > std::numeric_limits<float>::max())
        throw InputError("the two files' points lie too far apart to fit floats");
      rounded[axis] = static_cast<float>(exact[axis]);
    }
    file.exact.push_back(exact);
    file.points.push_back(rounded);
  }
}

}  // namespace sphlab
