#include "io/points/text/stray_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.h"
#include "io/points/column_names.h"
#include "io/points/unnamed_columns.h"

namespace sphlab {
namespace {

// A column with more different times than this has one for each point, as a scan does.
constexpr std::size_t kMostSharedTimes = 50'000;

// More rows than this with a word in a column are data.
constexpr std::size_t kMostSummaries = 8;

// Quick, since it runs on every cell and nearly all are numbers. Bytes beyond ASCII count.
bool startsWithLetter(std::string_view cell) {
  return !cell.empty() && static_cast<unsigned char>(cell[0]) >= 'A';
}

bool isWholePoint(const RawPoint& point) {
  return std::ranges::all_of(point, [](double value) { return value == std::floor(value); });
}

bool namesSummary(std::string_view cell) {
  constexpr std::array kLabels{"total",   "totals", "subtotal", "sum", "mean",
                               "average", "avg",    "median",   "std"};
  if (cell.ends_with(':')) cell.remove_suffix(1);
  const std::string label = lowercase(cell);
  return label.ends_with(" total") || std::ranges::count(kLabels, label) > 0;
}

bool endsInSum(const RawPoints& points) {
  constexpr std::size_t kCorners = 8;  // The corners of a box are sums of one another.
  if (points.size() <= kCorners || points.back()[0] == 0 || points.back()[1] == 0) return false;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    double sum = 0;
    for (std::size_t i = 0; i + 1 < points.size(); ++i) sum += points[i][axis];
    if (std::abs(sum - points.back()[axis]) > 1e-6 * std::abs(sum)) return false;
  }
  return true;
}

// "0 1" and "1 2" are far more often points.
bool mayNumberColumns(const TextLine& row, std::size_t first) {
  return numbersColumns(row.cells, first) && (row.cells.size() > 2 || row.separator != ' ');
}

[[noreturn]] void askForHeader(const InputStream& input, const TextLine& row,
                               std::string_view doubt) {
  input.failAt(row.number, fmt::format("{} {}; put the columns' names, such as x,y,z, above it if "
                                       "it is a point, or else in its place",
                                       inQuotes(row.text), doubt));
}

}  // namespace

StrayRows::StrayRows(const InputStream& input, const TextLayout& layout,
                     std::span<const TextLine> rows)
    : input_(input), layout_(layout), firstRow_(layout.hasHeader ? nullptr : rows.data()) {
  for (const std::string& name : layout.table.names)
    columns_.emplace_back().isTime = namesTime(name);
  if (firstRow_ != nullptr && mayNumberColumns(*firstRow_, 0))
    askForHeader(input, *firstRow_, "could be a point, or a header as pandas writes it");
}

void StrayRows::see(std::string_view row, const Fields& fields, std::size_t line) {
  for (std::size_t k = 0; k < std::min(fields.size(), columns_.size()); ++k) {
    const std::string_view cell = fields[k];
    Column& column = columns_[k];
    if (column.isTime && column.timeHashes.size() <= kMostSharedTimes)
      column.timeHashes.insert(std::hash<std::string_view>()(cell));
    if (!startsWithLetter(cell)) continue;
    if (namesSummary(cell)) {
      input_.failAt(line, fmt::format("{} sums up other rows and is not a point; delete it, or "
                                      "start it with '# '",
                                      inQuotes(row)));
    }
    if (column.words > kMostSummaries || isNumberCell(cell) || marksMissingValue(cell)) continue;
    if (++column.words > 1) continue;
    column.firstWord = cell;
    column.rowsAboveFirstWord = rows_;
    column.lineOfFirstWord = line;
  }
  ++rows_;
  lastLine_ = line;
}

Cells StrayRows::judge(const RawPoints& points, const Axes& axes, bool hasChosenColumns) const {
  if (endsInSum(points)) {
    input_.failAt(lastLine_,
                  "the last row is the sum of all the others, so it is taken for a total "
                  "and not a point; delete it");
  }
  Cells notes;
  if (firstRow_ != nullptr && !layout_.count) judgeFirstRow(points, notes);
  for (std::size_t k = 0; k < columns_.size(); ++k) {
    if (std::ranges::count(axes, k) > 0) continue;
    const Column& column = columns_[k];
    if (const std::size_t frames = column.timeHashes.size();
        frames >= 2 && frames <= kMostSharedTimes && 2 * frames <= rows_) {
      input_.fail(fmt::format(
          "the column {} parts the rows into {} frames; keep the rows of one, or rename the column "
          "if all are to be searched together",
          inQuotes(layout_.table.names[k]), withThousands(frames)));
    }
    if (!endsInLabels(column)) continue;
    const std::string doubt = fmt::format("line {} has the label {} where the rows above have none",
                                          column.lineOfFirstWord, inQuotes(column.firstWord));
    if (!hasChosenColumns)
      askForColumns(input_, layout_.table,
                    doubt + ", so it may be a summary; delete it, or take it as a point");
    notes.push_back(doubt + ", and was taken as a point");
  }
  return notes;
}

// A header or a count is written in whole numbers, and so stands out above rows with fractions.
void StrayRows::judgeFirstRow(const RawPoints& points, Cells& notes) const {
  const TextLine& row = *firstRow_;
  const bool standsOut = points.size() > 2 && row.text.find('.') == std::string::npos &&
                         isWholePoint(points[0]) && !std::ranges::all_of(points, isWholePoint);
  if (mayNumberColumns(row, 1)) {
    if (standsOut)
      askForHeader(input_, row, "could be a point, or a header that numbers the columns");
    notes.push_back(fmt::format("took {} as a point, not a header", inQuotes(row.text)));
  }
  if (standsOut && rows_ >= kFewestForPattern && points[0][0] == static_cast<double>(rows_ - 1))
    askForHeader(input_, row, "starts with the number of rows after it");
}

// Whether just the last few rows have a word in the column, as summaries in any language do.
bool StrayRows::endsInLabels(const Column& column) const {
  const std::size_t above = column.rowsAboveFirstWord;
  const bool isId = column.firstWord.find_first_of("0123456789") != std::string::npos;  // As BM1.
  return above >= 2 && above + column.words == rows_ && !isId &&
         column.words <= std::min(above, kMostSummaries);
}

}  // namespace sphlab
