#include "io/points/column_choice.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "io/delimited_text.h"
#include "io/points/unclear_columns.h"

namespace sphlab {
namespace {

// Such as "1 'id', 2 'east'". A column without a name is shown by its first cell.
std::string listColumns(const ColumnPreview& table) {
  constexpr std::size_t kMostListed = 16;
  std::string list;
  for (std::size_t column = 0; column < table.names.size(); ++column) {
    if (column == kMostListed) return list + ", ...";
    const bool showsCell =
        table.names[column].empty() && !table.rows.empty() && column < table.rows[0].size();
    list += fmt::format("{}{} {}", column > 0 ? ", " : "", column + 1,
                        inQuotes(showsCell ? table.rows[0][column] : table.names[column]));
  }
  return list;
}

std::size_t findChosenColumn(const InputStream& input, const ColumnPreview& table,
                             const std::string& choice) {
  const Cells& names = table.names;
  if (const std::optional<std::uint64_t> number = parseWhole(choice)) {
    if (*number >= 1 && *number <= names.size()) return *number - 1;
    askForColumns(input, table, fmt::format("there is no column {}", choice));
  }
  // Case matters only where it tells two columns apart.
  const bool isExact = std::ranges::count(names, choice) > 0;
  const auto matches = [&](const std::string& name) {
    return isExact ? name == choice : lowercase(name) == lowercase(choice);
  };
  if (const auto count = std::ranges::count_if(names, matches); count != 1) {
    askForColumns(input, table,
                  fmt::format("{} column is named {}", count == 0 ? "no" : "more than one",
                              inQuotes(choice)));
  }
  return static_cast<std::size_t>(std::ranges::find_if(names, matches) - names.begin());
}

}  // namespace

Cells parseColumnList(std::string_view text) {
  if (text.empty()) return {};
  std::vector<std::string_view> fields;
  const std::size_t count = splitRow(text, ',', fields);
  if (count != fields.size() || count < 2 || count > 3 || std::ranges::count(fields, "") > 0) {
    throw InputError(
        fmt::format("--columns takes two or three names, or numbers from 1, as in 2,3,4; not {}",
                    inQuotes(text)));
  }
  return {fields.begin(), fields.end()};
}

Axes findChosenColumns(const InputStream& input, const ColumnPreview& table, const Cells& chosen) {
  Axes axes;
  for (const std::string& choice : chosen) {
    const std::size_t column = findChosenColumn(input, table, choice);
    if (std::ranges::count(axes, column) > 0) {
      askForColumns(input, table, fmt::format("column {} is chosen twice", column + 1));
    }
    axes.push_back(column);
  }
  return axes;
}

void keepChosenAxes(const InputStream& input, const Cells& chosen, RawPoints& points) {
  if (chosen.empty()) return;
  ColumnPreview table{{"x", "y", "z"}, {}};
  for (std::size_t i = 0; i < std::min(points.size(), UnclearColumns::kMaxRows); ++i) {
    Cells& row = table.rows.emplace_back();
    for (const double coordinate : points[i]) row.push_back(fmt::to_string(coordinate));
  }
  const Axes axes = findChosenColumns(input, table, chosen);
  for (RawPoint& point : points) {
    point = {point[axes[0]], point[axes[1]], axes.size() == 3 ? point[axes[2]] : 0};
  }
}

void askForColumns(const InputStream& input, const ColumnPreview& table, std::string_view problem) {
  UnclearColumns error(
      fmt::format("{}: {}; give the coordinates with --columns X,Y[,Z], by name or by number from "
                  "1. The columns are {}",
                  input.path().string(), problem, listColumns(table)));
  error.names = table.names;
  error.firstRows = table.rows;
  error.firstRows.resize(std::min(table.rows.size(), UnclearColumns::kMaxRows));
  for (Cells& row : error.firstRows) row.resize(table.names.size());
  throw UnclearColumns(std::move(error));
}

}  // namespace sphlab
