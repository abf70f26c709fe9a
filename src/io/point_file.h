#pragma once

#include <array>
#include <filesystem>
#include <string>

#include "core/array.h"
#include "core/point.h"

namespace sphlab {

struct PointFile {
  int dimensions = 3;   // 2 when there is no z, or it is 0 throughout.
  Array<Point> points;  // In the file's order.
  // Subtracted from the file's coordinates. Zero, unless the points lie so far from zero that
  // floats would lose their detail.
  std::array<double, 3> origin{};
  // How far rounding to floats has moved the points, leaving aside a few strays.
  double roundingError = 0;
  std::string note;  // Any choice made in reading that the user should know of.
};

// Reads XYZ or CSV text, PLY or legacy VTK. Throws InputError.
PointFile readPointFile(const std::filesystem::path& path);

// Throws InputError if rounding would noticeably change who is within `radius` of whom.
void requirePrecision(const PointFile& file, double radius);

}  // namespace sphlab
