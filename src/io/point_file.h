#pragma once

#include <array>
#include <filesystem>

#include "core/array.h"
#include "core/point.h"

namespace sphlab {

struct PointFile {
  int dimensions = 3;
  Array<Point> points;  // In the file's order.
  // Subtracted from the file's coordinates. Zero, unless the points lie so far from zero that
  // floats would lose their detail.
  std::array<double, 3> origin{};
};

// Throws InputError.
PointFile readPointFile(const std::filesystem::path& path);

}  // namespace sphlab
