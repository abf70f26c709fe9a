#include "io/point_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/input_stream.h"
#include "io/text_points.h"

namespace sphlab {
namespace {

// Goes by the median and the middle of the spread, so that a stray point at 0, 0, 0 does not count.
std::array<double, 3> localOrigin(const RawPoints& raw) {
  if (raw.points.empty()) return {};
  constexpr std::size_t kSamples = 1001;
  std::array<double, 3> median{};
  double spread = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::array<double, kSamples> values{};
    for (std::size_t k = 0; k < kSamples; ++k) {
      values[k] = raw.points[k * raw.points.size() / kSamples][axis];
    }
    std::sort(values.begin(), values.end());
    median[axis] = values[kSamples / 2];
    spread = std::max(spread, values[kSamples * 3 / 4] - values[kSamples / 4]);
  }
  for (double& center : median) {
    if (std::abs(center) <= 16 * spread) center = 0;
  }
  return median;
}

RawPoints readAnyFormat(InputStream& input) {
  if (input.peek(4096).find('\0') != std::string_view::npos) {
    input.fail("unknown format: this is binary data or UTF-16; points are read from UTF-8 text");
  }
  return readTextPoints(input);
}

}  // namespace

PointFile readPointFile(const std::filesystem::path& path) {
  InputStream input(path);
  const RawPoints raw = readAnyFormat(input);
  PointFile file{raw.dimensions, Array<Point>(raw.points.size()), localOrigin(raw)};
  for (std::size_t i = 0; i < raw.points.size(); ++i) {
    file.points[i] = {};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double local = raw.points[i][axis] - file.origin[axis];
      if (!(std::abs(local) <= std::numeric_limits<float>::max())) {
        input.fail(fmt::format("point {} has the coordinate {}, which does not fit a float", i + 1,
                               raw.points[i][axis]));
      }
      file.points[i][axis] = static_cast<float>(local);
    }
  }
  return file;
}

}  // namespace sphlab
