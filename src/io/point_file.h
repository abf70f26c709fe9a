#pragma once

#include <array>
#include <filesystem>

#include "core/array.h"
#include "core/point.h"

namespace sphlab {

struct PointFile {
  int dimensions = 3;   // 2 when there is no z, or it is 0 throughout.
  Array<Point> points;  // In the file's order.
  // Subtracted from the file's coordinates. Zero, unless the points lie so far from zero that
  // floats would lose their detail.
  std::array<double, 3> origin{};
};

// Reads XYZ or CSV text, PLY or legacy VTK. Throws InputError.
PointFile readPointFile(const std::filesystem::path& path);

}  // namespace sphlab
