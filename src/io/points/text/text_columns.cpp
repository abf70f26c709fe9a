#include "io/points/text/text_columns.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "io/delimited_text.h"
#include "io/points/column_names.h"
#include "io/points/unnamed_columns.h"

namespace sphlab {
namespace {

Axes leadingAxes(const InputStream& input, const TextLayout& layout,
                 std::optional<std::size_t> extra) {
  const std::vector<Cells>& rows = layout.table.rows;
  if (!layout.count) checkNotTransposed(input, layout.table, rows.size(), extra);
  Axes axes = firstColumns(input, layout.table, extra);
  for (const std::size_t column : axes) {
    const auto hasNumber = [&](const Cells& row) {
      return column < row.size() && parseField(row[column]);
    };
    if (axes.size() > 2 && std::ranges::none_of(rows, hasNumber)) {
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
    axes = requireNamedAxes(input, layout.table, extra);
  } else {
    axes = leadingAxes(input, layout, extra);
  }
  requireOneUnit(input, layout, axes);
  return {axes, extra};
}

}  // namespace sphlab
