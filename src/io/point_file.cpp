#include "io/point_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/text.h"
#include "io/input_stream.h"
#include "io/ply_points.h"
#include "io/text_points.h"
#include "io/vtk_points.h"

namespace sphlab {
namespace {

// Goes by the median and the middle of the spread, so that a stray point at 0, 0, 0 does not count.
std::array<double, 3> localOrigin(const RawPoints& raw) {
  if (raw.empty()) return {};
  constexpr std::size_t kSamples = 1001;
  std::array<double, 3> median{};
  double spread = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::array<double, kSamples> values{};
    for (std::size_t k = 0; k < kSamples; ++k) {
      values[k] = raw[k * raw.size() / kSamples][axis];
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

// The contents decide, so a file's name matters only for a better message.
RawPoints readAnyFormat(InputStream& input) {
  const std::string start = lowercase(input.peek(4096));
  if (trimmed(start.substr(0, start.find_first_of("\r\n"))) == "ply") return readPlyPoints(input);
  if (start.starts_with("# vtk datafile")) return readVtkPoints(input);

  const std::string extension = lowercase(input.path().extension().string());
  if (extension == ".ply" || extension == ".vtk") {
    input.fail(fmt::format("unknown format: a {} file must start with {}", extension,
                           extension == ".ply" ? "ply" : "# vtk DataFile"));
  }
  if (start.find('\0') != std::string::npos || trimmed(start).starts_with('<')) {
    input.fail(
        "unknown format: this is XML, UTF-16 or other binary data; points are read from UTF-8 "
        "text (XYZ or CSV), PLY and legacy VTK");
  }
  return readTextPoints(input);
}

}  // namespace

PointFile readPointFile(const std::filesystem::path& path) {
  InputStream input(path);
  const RawPoints raw = readAnyFormat(input);
  PointFile file{3, Array<Point>(raw.size()), localOrigin(raw)};
  for (std::size_t i = 0; i < raw.size(); ++i) {
    file.points[i] = {};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double local = raw[i][axis] - file.origin[axis];
      if (!(std::abs(local) <= std::numeric_limits<float>::max())) {
        input.fail(fmt::format("point {} has the coordinate {}, which does not fit a float", i + 1,
                               raw[i][axis]));
      }
      file.points[i][axis] = static_cast<float>(local);
    }
  }
  if (std::ranges::all_of(raw, [](const auto& point) { return point[2] == 0; })) {
    file.dimensions = 2;
  }
  return file;
}

}  // namespace sphlab
