#include "io/point_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/error.h"
#include "core/text.h"
#include "io/input_stream.h"
#include "io/ply_points.h"
#include "io/text_points.h"
#include "io/vtk_points.h"

namespace sphlab {
namespace {

// Of an even sample of the points, which are not none, in ascending order.
template <class ValueOf>
std::vector<double> sampleValues(const RawPoints& raw, const ValueOf& valueOf) {
  std::vector<double> values(std::min<std::size_t>(raw.size(), 1001));
  for (std::size_t k = 0; k < values.size(); ++k)
    values[k] = valueOf(raw[k * raw.size() / values.size()]);
  std::ranges::sort(values);
  return values;
}

template <class ValueOf>
double medianOf(const RawPoints& raw, const ValueOf& valueOf) {
  const std::vector<double> values = sampleValues(raw, valueOf);
  return values[values.size() / 2];
}

// Goes by medians, so that the rows of 0, 0, 0 that scanners write do not count.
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

// Rows of 0, 0, 0 all round alike, so they lose nothing.
double roundingErrorOf(const std::array<double, 3>& point, const std::array<double, 3>& origin) {
  double error = 0;
  for (std::size_t axis = 0; axis < 3 && point != std::array<double, 3>{}; ++axis) {
    const double local = point[axis] - origin[axis];
    error = std::max(error, std::abs(static_cast<float>(local) - local));
  }
  return error;
}

// The contents decide, so a file's name matters only for a better message.
RawPoints readAnyFormat(InputStream& input, std::string& note) {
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
  return readTextPoints(input, note);
}

}  // namespace

PointFile readPointFile(const std::filesystem::path& path) {
  InputStream input(path);
  PointFile file;
  const RawPoints raw = readAnyFormat(input, file.note);
  if (raw.empty()) {
    file.note = "the file holds no points";
    return file;
  }
  file.points.resize(raw.size());
  file.origin = localOrigin(raw);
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
  const std::vector<double> errors =
      sampleValues(raw, [&](const auto& point) { return roundingErrorOf(point, file.origin); });
  file.roundingError = errors[(errors.size() - 1) * 95 / 100];
  return file;
}

void requirePrecision(const PointFile& file, double radius) {
  if (file.roundingError <= radius / 100) return;
  throw InputError(fmt::format(
      "the points lie too far apart for a radius of {}: as floats they move by {:.2g}, "
      "even from a local origin; use a radius of at least {:.2g}, or split the file into areas",
      radius, file.roundingError, 110 * file.roundingError));
}

}  // namespace sphlab
