#include "session/scenes/columns_question.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/delimited_text.h"

namespace sphlab {
namespace {

// The first three columns of numbers. Whole numbers in front of them are taken for IDs or types.
std::array<std::size_t, 3> likeliestColumns(const UnclearColumns& table) {
  const auto holdsOnly = [&](std::size_t column, bool wholeNumbers) {
    return std::ranges::all_of(table.firstRows, [&](const std::vector<std::string>& row) {
      const std::optional<double> number = parseField(row[column - 1]);
      return number && (!wholeNumbers || *number == std::floor(*number));
    });
  };
  std::vector<std::size_t> columns;
  for (std::size_t column = 1; column <= table.names.size(); ++column) {
    if (holdsOnly(column, false)) columns.push_back(column);
  }
  auto first = std::ranges::find_if_not(columns, [&](std::size_t c) { return holdsOnly(c, true); });
  if (columns.end() - first < 2) first = columns.begin() + (columns.size() > 3 ? 1 : 0);
  std::array<std::size_t, 3> chosen{};
  std::copy_n(first, std::min(std::ssize(chosen), columns.end() - first), chosen.begin());
  return chosen;
}

}  // namespace

ColumnsQuestion::ColumnsQuestion(std::string file, const UnclearColumns& unclear)
    : path(std::move(file)),
      table(unclear),
      problem(problemIn(unclear)),
      chosen(likeliestColumns(unclear)) {}

bool ColumnsQuestion::isAnswered() const {
  const auto [x, y, z] = chosen;
  return x != 0 && y != 0 && x != y && z != x && z != y;
}

std::string ColumnsQuestion::answer() const {
  const auto [x, y, z] = chosen;
  return z == 0 ? fmt::format("{},{}", x, y) : fmt::format("{},{},{}", x, y, z);
}

std::string problemIn(const InputError& failure) {
  const std::string message = failure.what();
  return message.substr(0, message.find("; give the coordinates with --columns"));
}

}  // namespace sphlab
