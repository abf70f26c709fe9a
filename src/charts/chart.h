// What a chart shows, and how it is laid out. The window and the HTML report each supply a Canvas.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <string>
#include <vector>

namespace sphlab {

using Rgb = std::uint32_t;  // 0xRRGGBB

// Okabe and Ito's colors, which color-blind readers can tell apart, and a gray.
inline constexpr std::array<Rgb, 8> kSeriesColors{0x56B4E9, 0xE69F00, 0x009E73, 0xCC79A7,
                                                  0xF0E442, 0xD55E00, 0x0072B2, 0xC9D1DC};

struct Axis {
  std::string label;  // With the unit. Without a label or names, the axis has no ticks.
  double min = 0;
  double max = 1;
  bool logarithmic = false;
  std::vector<std::string> names = {};  // Instead of numbers, at 0, 1, 2 and so on.

  // From 0 to a round number at or above `largest`.
  static Axis upTo(std::string label, double largest);
  static Axis decades(std::string label, double smallest, double largest);
  static Axis ofNames(std::string label, std::vector<std::string> names);
};

struct Series {
  enum class Style { kLine, kDashed, kMarked };

  std::string name;  // For the legend, if not empty.
  Rgb color = 0;
  Style style = Style::kLine;
  std::vector<glm::dvec2> points = {};
  std::vector<glm::dvec2> intervals = {};  // The low and high y of each point, or none.
};

struct Bar {
  glm::dvec2 from;
  glm::dvec2 to;
  Rgb color = 0;
  std::string label = {};
};

struct Chart {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Bar> bars = {};
  std::vector<Series> series = {};
  std::vector<std::pair<double, std::string>> captions = {};  // Above the plot, from these x.
};

// Sizes are in pixels at 96 dots an inch, with y down.
class Canvas {
 public:
  virtual ~Canvas() = default;

  virtual void line(std::span<const glm::vec2> points, Rgb color, float width) = 0;
  virtual void rectangle(glm::vec2 min, glm::vec2 max, Rgb color) = 0;
  // `anchor` runs from (0, 0), the text's top left, to (1, 1).
  virtual void text(const std::string& words, glm::vec2 at, glm::vec2 anchor, Rgb color) = 0;
};

// On a dark background. The title is left to the caller.
void paintChart(const Chart& chart, glm::vec2 size, Canvas& canvas);

// The smallest of 1, 2, 5, 10, 20 and so on that cuts `range` into at most `maxParts`.
double tickStep(double range, int maxParts);

// At most 2 x `buckets` points, which include the lowest and the highest of every stretch. x is the
// index, from 1.
std::vector<glm::dvec2> thinKeepingSpikes(std::span<const double> values, std::size_t buckets);

}  // namespace sphlab
