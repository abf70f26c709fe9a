#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/array.h"
#include "core/point.h"
#include "io/input_stream.h"
#include "io/points/raw_points.h"

namespace sphlab {

struct PointFile {
  int dimensions = 3;   // 2 when there is no z, or it is 0 throughout.
  Array<Point> points;  // In the file's order.
  // Subtracted from the file's coordinates. Zero, unless the points lie so far from zero that
  // floats would lose their detail.
  std::array<double, 3> origin{};
  RawPoints exact;   // `points` before they were rounded to floats.
  std::string note;  // Any choice made in reading that the user should know of.
  // The finite values of ReadOptions::extraColumn, one for each of `points`. Empty without it.
  std::vector<double> extras;
};

struct ReadOptions {
  // One more column to read, such as a radius: its name, or its number from 1. It is never taken
  // for a coordinate.
  std::string extraColumn = {};
  ReadProgress onProgress = {};
};

// `columns` is the text of --columns. Throws InputError, which is an UnclearColumns if a choice of
// columns would settle the file.
PointFile readPointFile(const std::filesystem::path& path, std::string_view columns = {},
                        const ReadOptions& options = {});

// Throws InputError if rounding to floats makes or breaks any pair whose distance is not within
// 0.1% of `radius`.
void requirePrecision(const PointFile& file, double radius);
// The same with a radius for each point, where the larger of a pair's counts.
void requirePrecision(const PointFile& file, std::span<const double> radii);

// Adds the points of `other`, measured from the same origin.
void append(PointFile& file, const PointFile& other);

}  // namespace sphlab
