#include "io/points/text/text_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "io/delimited_text.h"
#include "io/points/column_names.h"

namespace sphlab {
namespace {

Axes leadingAxes(const InputStream& input, const TextLayout& layout,
                 std::optional<std::size_t> extra) {
  const std::vector<Cells>& rows = layout.table.rows;
  const std::size_t width = layout.table.names.size() - (extra ? 1 : 0);
  if (extra && width < 2) input.fail("besides the chosen column, there are too few for x and y");
  constexpr std::size_t kWidestPoint = 12;  // With a normal, a color and a little more.
  if (!layout.count && width > 3 && width > rows.size() &&
      (rows.size() <= 3 || width > kWidestPoint)) {
    askForColumns(input, layout.table,
                  fmt::format("with {} columns and few rows, the file may need transposing: a "
                              "point must be a row, not a column",
                              width));
  }
  Axes axes = width > 2 ? Axes{0, 1, 2} : Axes{0, 1};
  for (std::size_t& column : axes) {
    if (extra && column >= *extra) ++column;
    const auto hasNumber = [&](const Cells& row) {
      return column < row.size() && parseField(row[column]);
    };
    if (width > 2 && std::ranges::none_of(rows, hasNumber)) {
      askForColumns(
          input, layout.table,
          fmt::format("there is no header, and column {} holds no plain numbers", column + 1));
    }
  }
  return axes;
}

void requireOneUnit(const InputStream& input, const TextLayout& layout, const Axes& axes) {
  std::string firstName;
  for (const std::size_t column : axes) {
    std::string name = layout.table.names[column];
    if (column < layout.units.size() && !layout.units[column].empty()) {
      name += ' ' + layout.units[column];
    }
    if (unitIn(name).empty()) continue;
    if (firstName.empty()) firstName = name;
    if (unitIn(name) == unitIn(firstName)) continue;
    input.fail(fmt::format("{} is in {} but {} is in {}; convert the coordinates to one unit",
                           inQuotes(firstName), unitIn(firstName), inQuotes(name), unitIn(name)));
  }
}

}  // namespace

Columns chooseColumns(const InputStream& input, const TextLayout& layout,
                      const ColumnChoice& choice) {
  const std::optional<std::size_t> extra = findExtraColumn(input, layout.table, choice);
  Axes axes;
  if (!choice.axes.empty()) {
    axes = findColumns(input, layout.table, choice).axes;
  } else if (!layout.problem.empty()) {
    askForColumns(input, layout.table, layout.problem);
  } else if (layout.hasHeader) {
    Cells names = layout.table.names;
    if (extra) names[*extra].clear();
    const NamedAxes named = findNamedAxes(names);
    if (!named.doubt.empty()) askForColumns(input, layout.table, named.doubt);
    axes = named.axes;
  } else {
    axes = leadingAxes(input, layout, extra);
  }
  requireOneUnit(input, layout, axes);
  return {axes, extra};
}

void checkFirstColumn(const InputStream& input, const TextLayout& layout, const RawCloud& cloud) {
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
    askForColumns(input, layout.table,
                  fmt::format("there is no header, and the first column {}", problem));
  };

  const std::size_t width = layout.table.names.size() - (cloud.extras.empty() ? 0 : 1);
  if (width == 3 && isWhole(0) && everyStep([](double step) { return step == 1; }) && !isWhole(1) &&
      !isWhole(2)) {
    ask("counts the rows, so it may be a row number");
  }
  // In PTS, more columns are known to follow the coordinates.
  if (width <= 3 || (layout.count && extensionOf(input.path()) == ".pts")) return;
  if (isWhole(0)) ask("holds only whole numbers, so it may be a row number, an ID or a type");
  if (everyStep([](double step) { return step > 0; })) ask("always rises, so it may be a time");
  if (everyStep([](double step) { return step == 0; })) ask("never changes, so it may not be x");
}

}  // namespace sphlab
