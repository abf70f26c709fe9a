#include "io/points/unnamed_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sphlab {
namespace {

std::size_t widthWithout(const ColumnPreview& table, bool hasExtra) {
  return table.names.size() - (hasExtra ? 1 : 0);
}

}  // namespace

void checkNotTransposed(const InputStream& input, const ColumnPreview& table, std::uint64_t rows,
                        std::optional<std::size_t> extra) {
  constexpr std::size_t kWidestPoint = 12;  // With a normal, a color and a little more.
  const std::size_t width = widthWithout(table, extra.has_value());
  if (width > 3 && width > rows && (rows <= 3 || width > kWidestPoint)) {
    askForColumns(input, table,
                  fmt::format("with {} columns and few rows, the file may need transposing: a "
                              "point must be a row, not a column",
                              width));
  }
}

Axes firstColumns(const InputStream& input, const ColumnPreview& table,
                  std::optional<std::size_t> extra) {
  const std::size_t width = widthWithout(table, extra.has_value());
  if (extra && width < 2) input.fail("besides the chosen column, there are too few for x and y");
  Axes axes = width > 2 ? Axes{0, 1, 2} : Axes{0, 1};
  for (std::size_t& column : axes) {
    if (extra && column >= *extra) ++column;
  }
  return axes;
}

void checkFirstColumn(const InputStream& input, const ColumnPreview& table, const RawCloud& cloud) {
  const RawPoints& points = cloud.points;
  const auto isWhole = [&](std::size_t axis) {
    return std::ranges::all_of(points,
                               [&](const RawPoint& p) { return p[axis] == std::floor(p[axis]); });
  };
  const auto everyStep = [&](const auto& holds) {
    return points.size() >= kFewestForPattern &&
           std::ranges::adjacent_find(points, [&](const RawPoint& a, const RawPoint& b) {
             return !holds(b[0] - a[0]);
           }) == points.end();
  };
  const auto ask = [&](std::string_view problem) {
    askForColumns(input, table,
                  fmt::format("there is no header, and the first column {}", problem));
  };

  const std::size_t width = widthWithout(table, !cloud.extras.empty());
  if (width == 3 && isWhole(0) && everyStep([](double step) { return step == 1; }) && !isWhole(1) &&
      !isWhole(2)) {
    ask("counts the rows, so it may be a row number");
  }
  if (width <= 3) return;
  if (isWhole(0)) ask("holds only whole numbers, so it may be a row number, an ID or a type");
  if (everyStep([](double step) { return step > 0; })) ask("always rises, so it may be a time");
  if (everyStep([](double step) { return step == 0; })) ask("never changes, so it may not be x");
}

}  // namespace sphlab
