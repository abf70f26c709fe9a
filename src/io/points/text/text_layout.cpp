#include "io/points/text/text_layout.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "io/delimited_text.h"
#include "io/points/column_names.h"
#include "io/points/text/text_rows.h"

namespace sphlab {
namespace {

using Lines = std::span<const TextLine>;

// Whether the first line is a row and not a title. Both may hold numbers, but a row is nearly all
// numbers, or starts with two, or is followed by a line of the same shape.
bool startsWithRow(Lines lines) {
  const TextLine& line = lines[0];
  if (line.numbers < 2) return false;
  if (line.numbers + 1 >= line.cells.size() || lines.size() == 1) return true;
  return (isNumberCell(line.cells[0]) && isNumberCell(line.cells[1])) ||
         (lines[1].numbers >= 2 && line.separator == lines[1].separator &&
          line.cells.size() == lines[1].cells.size());
}

std::size_t findRow(Lines lines, std::size_t from) {
  while (from < lines.size() && !startsWithRow(lines.subspan(from))) ++from;
  return from;
}

// Whether lines with numbers above a header are a preamble, such as a simulator's time, and not
// rows of the same table: those would be as wide as the header and start with a number.
bool mayPrecedeHeader(Lines figures, std::size_t headerWidth) {
  constexpr std::size_t kMostFigures = 12;
  const bool isAsWide = figures[0].cells.size() == headerWidth;
  const bool startsWithNumber = isNumberCell(figures[0].cells[0]);
  return figures.size() <= kMostFigures ? !(isAsWide && startsWithNumber)
                                        : !isAsWide && !startsWithNumber;
}

// A comment, or words between spaces, may be a sentence that only mentions x and y. They count as
// the header only if they fit the rows.
bool isHeaderOf(const TextLine& line, std::size_t rowWidth) {
  const std::size_t width = line.cells.size();
  if (line.separator == ' ' && std::ranges::count(line.cells, "and") > 0) return false;
  if (line.isComment) return rowWidth == width;
  return line.separator != ' ' || width == findNamedAxes(line.cells).axes.size() ||
         rowWidth == width || rowWidth == width + 1;
}

// The last line above the rows that names x and y. A comment does not displace a real header.
std::optional<std::size_t> findHeader(Lines lines) {
  std::optional<std::size_t> header;
  const std::size_t firstRow = findRow(lines, 0);
  for (std::size_t k = 0; k < lines.size(); ++k) {
    const TextLine& line = lines[k];
    if (!line.namesAxes || (line.isComment && header && !lines[*header].isComment)) continue;
    if (k > firstRow &&
        (header || line.isComment ||
         !mayPrecedeHeader(lines.subspan(firstRow, k - firstRow), line.cells.size())))
      break;
    const std::size_t row = findRow(lines, k + 1);
    if (isHeaderOf(line, lines[row < lines.size() ? row : k].cells.size())) header = k;
  }
  return header;
}

// Tells the first row under a header from a line of units.
bool holdsValues(const TextLine& line, char separator) {
  return line.numbers > 0 ||
         std::ranges::any_of(cellsOf(line.text, separator), [](const std::string& cell) {
           return cell.find_first_of("0123456789") == (cell.starts_with('-') ? 1 : 0) ||
                  marksMissingValue(cell);
         });
}

void layOutUnderHeader(Lines lines, std::size_t header, TextLayout& layout) {
  const char separator = lines[header].separator;
  layout.hasHeader = true;
  layout.table.names = lines[header].cells;
  std::size_t row = header + 1;
  for (; row < lines.size(); ++row) {
    if (lines[row].isComment || countOn(lines[row].text)) continue;
    if (holdsValues(lines[row], separator)) break;
    layout.units = cellsOf(lines[row].text, separator);
  }
  layout.firstRow = row;
  const bool splitsAlike = row == lines.size() || lines[row].numbers == 0 ||
                           (separator != ' ' && cellsOf(lines[row].text, separator).size() > 1);
  layout.separator = splitsAlike ? separator : lines[row].separator;
  // What looks like a comment may be a row that starts with #ff0000. TableReader decides that.
  while (lines[layout.firstRow - 1].isComment && layout.firstRow > header + 1) --layout.firstRow;
}

// A line above the rows that is as wide as they are is a damaged row or a header of unknown names,
// unless it is a few plain words.
void layOutWithoutAxes(Lines lines, std::size_t firstRow, TextLayout& layout) {
  const TextLine& row = lines[firstRow];
  layout.firstRow = firstRow;
  layout.separator = row.separator;
  layout.table.names.resize(row.cells.size());
  for (std::size_t k = firstRow; k-- > 0 && !layout.hasHeader;) {
    const std::string& text = lines[k].text;
    const bool isTabbed = row.separator == ' ' && text.find('\t') != std::string::npos;
    Cells cells = namesOn(text, isTabbed ? '\t' : row.separator);
    const bool lacksRowName = cells.size() + 1 == row.cells.size() && cells.size() > 1 &&
                              text.starts_with('"') && row.text.starts_with('"');
    if (cells.size() != row.cells.size() && !lacksRowName) {
      // Names that do not fit the rows are harmless only if x comes first anyway.
      const Axes axes = findNamedAxes(lines[k].cells).axes;
      if (!axes.empty() && axes[0] != 0 && row.cells.size() > axes.size()) {
        layout.problem = fmt::format("the header {} does not match the rows", inQuotes(text));
      }
      continue;
    }
    const std::size_t numbers = std::ranges::count_if(cells, isNumberCell);
    const bool mayBeTitle =
        lines[k].isComment || (row.separator == ' ' && !isTabbed && !lacksRowName &&
                               cells.size() <= 3 && numbers + 1 < cells.size());
    if (numbers == 0 && (!mayBeTitle || std::ranges::any_of(cells, soundsLikeColumn))) {
      layout.hasHeader = true;
      layout.table.names = std::move(cells);
      if (lines[k].namesAxes) layout.problem = inQuotes(text) + " may be a header or a sentence";
    } else if (!mayBeTitle) {
      layout.firstRow = k;
    }
  }
}

// R leaves the column of row names out of the header. They are quoted, or count from 1.
void fitHeaderToWiderRows(Lines rows, TextLayout& layout) {
  ColumnPreview& table = layout.table;
  const auto isWider = [&](const Cells& row) { return row.size() > table.names.size(); };
  if (table.rows.empty() || !std::ranges::all_of(table.rows, isWider)) return;
  const Cells& first = table.rows[0];
  const std::string_view text = trimmed(rows[0].text);
  const bool quotesAll =
      static_cast<std::size_t>(std::ranges::count(text, '"')) >= 2 * first.size();
  const bool startsWithName = !isNumberCell(first[0]) || (text.starts_with('"') && !quotesAll);
  bool countsFromOne = table.rows.size() > 1;
  for (std::size_t k = 0; k < table.rows.size(); ++k) {
    countsFromOne &= parseWhole(table.rows[k][0]) == k + 1;
  }
  if (first.size() == table.names.size() + 1 && (startsWithName || countsFromOne)) {
    table.names.insert(table.names.begin(), "");
    return;
  }
  layout.problem = fmt::format("line {}, {}, has {} but the header has {}", rows[0].number,
                               inQuotes(text), counted(first.size(), "column"), table.names.size());
  layout.hasHeader = false;
  table.names = Cells(first.size());
}

// Such as ",0,1,2": pandas numbers the columns, and leaves the cell above its index empty.
bool isIndexedHeader(std::span<const std::string> cells) {
  return cells[0].empty() &&
         (numbersColumns(cells.subspan(1), 0) || numbersColumns(cells.subspan(1), 1));
}

}  // namespace

bool numbersColumns(std::span<const std::string> cells, std::size_t first) {
  for (const std::string& cell : cells) {
    if (cell != std::to_string(first++)) return false;
  }
  return cells.size() >= 2;
}

std::optional<TextLayout> findLayout(const InputStream& input, Lines lines) {
  TextLayout layout;
  const std::size_t firstRow = findRow(lines, 0);
  if (const std::optional<std::size_t> header = findHeader(lines)) {
    layOutUnderHeader(lines, *header, layout);
  } else if (firstRow == lines.size()) {
    const auto title = std::ranges::find(lines, false, &TextLine::isComment);
    if (title == lines.end()) return std::nullopt;
    input.failAt(title->number,
                 fmt::format("expected rows of x y or x y z without thousands separators, or a "
                             "header that names those columns, but found {}",
                             inQuotes(title->text)));
  } else if (isIndexedHeader(lines[firstRow].cells)) {
    layOutUnderHeader(lines, firstRow, layout);
  } else {
    layOutWithoutAxes(lines, firstRow, layout);
  }

  for (std::size_t k = 0; k < lines.size(); ++k) {
    const bool isCount = countOn(lines[k].text).has_value();
    if (k < layout.firstRow && isCount) layout.count = lines[k];
    if (k >= layout.firstRow && !isCount && !lines[k].isComment) {
      layout.table.rows.push_back(cellsOf(lines[k].text, layout.separator));
    }
  }
  if (layout.hasHeader) fitHeaderToWiderRows(lines.subspan(layout.firstRow), layout);
  return layout;
}

}  // namespace sphlab
