// What a chart shows, apart from how it is painted.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sphlab {

using Rgb = std::uint32_t;  // 0xRRGGBB

struct Series {
  enum class Style { kStacked, kLine };

  Style style = Style::kLine;
  Rgb color = 0;
  double firstX = 0;  // Each further value is 1 to the right.
  std::vector<double> values;
};

// A dashed horizontal line.
struct Level {
  std::string label;
  Rgb color = 0;
  double value = 0;
};

// A titled part of the x axis. Stacks do not reach from one into the next.
struct Span {
  std::string title;
  double fromX = 0;
  double toX = 0;
  std::vector<Series> series;
};

struct Chart {
  std::string unit;  // Of y, which starts at 0.
  double maxX = 1;
  double maxY = 1;
  std::vector<Span> spans;
  std::vector<Level> levels;
};

// The smallest of 1, 2, 5, 10, 20 and so on that cuts `range` into at most `maxParts`.
double tickStep(double range, int maxParts);

}  // namespace sphlab
