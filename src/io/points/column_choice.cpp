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

struct FoundColumn {
  std::size_t column = 0;
  std::string problem = {};  // Empty if it was found.
};

FoundColumn findColumn(const Cells& names, const std::string& choice) {
  if (const std::optional<std::uint64_t> number = parseWhole(choice)) {
    if (*number >= 1 && *number <= names.size()) return {*number - 1};
    return {0, fmt::format("there is no column {}", choice)};
  }
  // Case matters only where it tells two columns apart.
  const bool isExact = std::ranges::count(names, choice) > 0;
  const auto matches = [&](const std::string& name) {
    return isExact ? name == choice : lowercase(name) == lowercase(choice);
  };
  if (const auto count = std::ranges::count_if(names, matches); count != 1) {
    return {0, fmt::format("{} column is named {}", count == 0 ? "no" : "more than one",
                           inQuotes(choice))};
  }
  return {static_cast<std::size_t>(std::ranges::find_if(names, matches) - names.begin())};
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

std::optional<std::size_t> findExtraColumn(const InputStream& input, const ColumnPreview& table,
                                           const ColumnChoice& choice) {
  if (choice.extra.empty()) return std::nullopt;
  const auto [column, problem] = findColumn(table.names, choice.extra);
  if (problem.empty()) return column;
  input.fail(fmt::format("{}. The columns are {}", problem, listColumns(table)));
}

Columns findColumns(const InputStream& input, const ColumnPreview& table,
                    const ColumnChoice& choice) {
  Columns columns{{}, findExtraColumn(input, table, choice)};
  Cells wanted = choice.axes;
  if (wanted.empty()) {
    wanted = {"x", "y"};
    if (std::ranges::count(table.names, "z") >
        (columns.extra && table.names[*columns.extra] == "z" ? 1 : 0))
      wanted.emplace_back("z");
  }
  for (const std::string& name : wanted) {
    const auto [column, problem] = findColumn(table.names, name);
    if (!problem.empty()) askForColumns(input, table, problem);
    if (column == columns.extra || std::ranges::count(columns.axes, column) > 0) {
      askForColumns(input, table, fmt::format("column {} is chosen twice", column + 1));
    }
    columns.axes.push_back(column);
  }
  return columns;
}

void keepChosenAxes(const InputStream& input, ColumnChoice choice, RawCloud& cloud) {
  RawPoints& points = cloud.points;
  if (cloud.extras.size() == points.size()) choice.extra.clear();
  if (choice.axes.empty() && choice.extra.empty()) return;
  ColumnPreview table{{"x", "y", "z"}, {}};
  for (std::size_t i = 0; i < std::min(points.size(), UnclearColumns::kMaxRows); ++i) {
    Cells& row = table.rows.emplace_back();
    for (const double coordinate : points[i]) row.push_back(fmt::to_string(coordinate));
  }
  const auto [axes, extra] = findColumns(input, table, choice);
  if (extra) cloud.extras.clear();
  for (RawPoint& point : points) {
    if (extra) cloud.extras.push_back(point[*extra]);
    point = {point[axes[0]], point[axes[1]], axes.size() == 3 ? point[axes[2]] : 0};
  }
}

bool ExtraArrayFinder::wants(const std::string& name) {
  constexpr std::size_t kMostArrays = 1000;
  if (choice_.extra.empty() || table_.names.size() > kMostArrays) return false;
  table_.names.push_back(name);
  const auto [column, problem] = findColumn(table_.names, choice_.extra);
  return problem.empty() && column + 1 == table_.names.size();
}

std::string describeAxes(const Cells& names, const Axes& axes) {
  const auto nameOf = [&](std::size_t column) {
    return names[column].empty() ? std::to_string(column + 1) : inQuotes(names[column]);
  };
  return fmt::format("took {} of the {} columns as {}D coordinates", joined(axes, ", ", nameOf),
                     names.size(), axes.size());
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
