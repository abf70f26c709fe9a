#include "io/points/text/text_layout.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "io/delimited_text.h"
#include "io/points/column_names.h"
#include "io/points/text/text_rows.h"

namespace sphlab {
namespace {

using SplitLines = std::span<const SplitLine>;

// A title may hold numbers too, but it does not start with two, and the next line is not like it.
bool startsWithRow(SplitLines lines) {
  const SplitLine& line = lines[0];
  if (line.numbers < 2) return false;
  if (line.numbers + 1 >= line.cells.size() || lines.size() == 1) return true;
  return (isNumberCell(line.cells[0]) && isNumberCell(line.cells[1])) ||
         (lines[1].numbers >= 2 && line.separator == lines[1].separator &&
          line.cells.size() == lines[1].cells.size());
}

std::size_t findRow(SplitLines lines, std::size_t from) {
  while (from < lines.size() && !startsWithRow(lines.subspan(from))) ++from;
  return from;
}

// Figures above a header, such as a simulator's time, are skipped if they cannot be its rows.
bool mayPrecedeHeader(SplitLines figures, std::size_t headerWidth) {
  constexpr std::size_t kMostFigures = 12;
  const bool isAsWide = figures[0].cells.size() == headerWidth;
  const bool startsWithNumber = isNumberCell(figures[0].cells[0]);
  return figures.size() <= kMostFigures ? !(isAsWide && startsWithNumber)
                                        : !isAsWide && !startsWithNumber;
}

// Words between spaces, and comments, may only mention x and y. They must fit the rows.
bool isHeaderOf(const SplitLine& line, std::size_t rowWidth) {
  const std::size_t width = line.cells.size();
  if (line.separator == ' ' && std::ranges::count(line.cells, "and") > 0) return false;
  if (line.isComment) return rowWidth == width;
  return line.separator != ' ' || width == findNamedAxes(line.cells).axes.size() ||
         rowWidth == width || rowWidth == width + 1;
}

// The last line above the rows that names x and y. A comment does not displace a real header.
std::optional<std::size_t> findHeader(SplitLines lines) {
  std::optional<std::size_t> header;
  const std::size_t firstRow = findRow(lines, 0);
  for (std::size_t k = 0; k < lines.size(); ++k) {
    const SplitLine& line = lines[k];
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

// Units and the like stand between a header and the first line with a value, or a missing one.
bool holdsValues(const SplitLine& line, char separator) {
  return line.numbers > 0 ||
         std::ranges::any_of(cellsOf(line.source->text, separator), [](auto cell) {
           cell = lowercase(cell);
           return cell.find_first_of("0123456789") == (cell.starts_with('-') ? 1 : 0) ||
                  cell == "na" || cell == "n/a" || cell == "null" || cell.starts_with('#');
         });
}

void layOutUnderHeader(SplitLines lines, std::size_t header, TextLayout& layout) {
  const char separator = lines[header].separator;
  layout.hasHeader = true;
  layout.table.names = lines[header].cells;
  std::size_t row = header + 1;
  for (; row < lines.size(); ++row) {
    if (lines[row].isComment || countOn(lines[row].source->text)) continue;
    if (holdsValues(lines[row], separator)) break;
    layout.units = cellsOf(lines[row].source->text, separator);
  }
  layout.firstRow = row;
  const bool splitsAlike =
      row == lines.size() || lines[row].numbers == 0 ||
      (separator != ' ' && cellsOf(lines[row].source->text, separator).size() > 1);
  layout.separator = splitsAlike ? separator : lines[row].separator;
  // Comments under the header may be rows that start with a color, which the reader tells.
  while (lines[layout.firstRow - 1].isComment && layout.firstRow > header + 1) --layout.firstRow;
}

// A line above the rows that is as wide as they are is a damaged row or a header of unknown names,
// unless it is a few plain words.
void layOutWithoutAxes(SplitLines lines, std::size_t firstRow, TextLayout& layout) {
  const SplitLine& row = lines[firstRow];
  layout.firstRow = firstRow;
  layout.separator = row.separator;
  layout.table.names.resize(row.cells.size());
  for (std::size_t k = firstRow; k-- > 0 && !layout.hasHeader;) {
    const std::string& text = lines[k].source->text;
    const bool isTabbed = row.separator == ' ' && text.find('\t') != std::string::npos;
    Cells cells = namesOn(text, isTabbed ? '\t' : row.separator);
    const bool lacksRowName = cells.size() + 1 == row.cells.size() && cells.size() > 1 &&
                              text.starts_with('"') && row.source->text.starts_with('"');
    if (cells.size() != row.cells.size() && !lacksRowName) {
      // Names that do not fit the rows are harmless only if x comes first anyway.
      const Axes axes = findNamedAxes(lines[k].cells).axes;
      if (!axes.empty() && axes[0] != 0 && row.cells.size() > axes.size()) {
        layout.problem = fmt::format("the header {} does not match the rows", inQuotes(text));
      }
      continue;
    }
    const auto numbers = static_cast<std::size_t>(std::ranges::count_if(cells, isNumberCell));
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
void fitHeaderToWiderRows(SplitLines rows, TextLayout& layout) {
  ColumnPreview& table = layout.table;
  const auto isWider = [&](const Cells& row) { return row.size() > table.names.size(); };
  if (table.rows.empty() || !std::ranges::all_of(table.rows, isWider)) return;
  const Cells& first = table.rows[0];
  const std::string_view text = trimmed(rows[0].source->text);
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
  layout.problem = fmt::format("line {}, {}, has {} but the header has {}", rows[0].source->number,
                               inQuotes(text), counted(first.size(), "column"), table.names.size());
  layout.hasHeader = false;
  table.names = Cells(first.size());
}

// pandas numbers the columns that have no name, and leaves its index's cell empty.
bool numbersColumns(const Cells& cells, std::size_t from) {
  for (std::size_t k = from; k < cells.size(); ++k) {
    if (cells[k] != std::to_string(k - from)) return false;
  }
  return cells.size() >= from + 2;
}

void refuseColumnNumbers(const InputStream& input, const SplitLine& row) {
  // "0 1" is far more often a point.
  if (!numbersColumns(row.cells, 0) || trimmed(row.source->text) == "0 1") return;
  input.failAt(row.source->number,
               fmt::format("{} could be a point, or a header as pandas writes it; put the "
                           "columns' names, such as x,y,z, above it or in its place",
                           inQuotes(row.source->text)));
}

}  // namespace

std::optional<std::uint64_t> countOn(std::string_view line) {
  return parseWhole(trimmed(line.substr(0, line.find_last_not_of(kSeparators) + 1)));
}

std::optional<TextLayout> findLayout(const InputStream& input, std::span<const TextLine> text,
                                     const Cells& chosen) {
  std::vector<SplitLine> lines;
  for (const TextLine& line : text) lines.push_back(splitLine(line, chosen));

  TextLayout layout;
  const std::size_t firstRow = findRow(lines, 0);
  if (const std::optional<std::size_t> header = findHeader(lines)) {
    layOutUnderHeader(lines, *header, layout);
  } else if (firstRow == lines.size()) {
    const auto title = std::ranges::find(lines, false, &SplitLine::isComment);
    if (title == lines.end()) return std::nullopt;
    input.failAt(title->source->number,
                 fmt::format("expected rows of x y or x y z without thousands separators, or a "
                             "header that names those columns, but found {}",
                             inQuotes(title->source->text)));
  } else if (lines[firstRow].cells[0].empty() && numbersColumns(lines[firstRow].cells, 1)) {
    layOutUnderHeader(lines, firstRow, layout);
  } else {
    layOutWithoutAxes(lines, firstRow, layout);
    if (!layout.hasHeader) refuseColumnNumbers(input, lines[firstRow]);
  }

  for (std::size_t k = 0; k < lines.size(); ++k) {
    const bool isCount = countOn(text[k].text).has_value();
    if (k < layout.firstRow && isCount) layout.count = text[k];
    if (k >= layout.firstRow && !isCount && !lines[k].isComment) {
      layout.table.rows.push_back(cellsOf(text[k].text, layout.separator));
    }
  }
  if (layout.hasHeader) fitHeaderToWiderRows(SplitLines(lines).subspan(layout.firstRow), layout);
  return layout;
}

}  // namespace sphlab
