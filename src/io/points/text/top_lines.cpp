#include "io/points/text/top_lines.h"

#include <algorithm>

#include "core/text.h"
#include "io/delimited_text.h"
#include "io/points/column_names.h"
#include "io/points/text/text_rows.h"

namespace sphlab {
namespace {

// Such as "596 648,06".
bool hasSpacedThousands(const std::string& cell) {
  const Cells groups = cellsOf(cell.substr(0, cell.find_first_of(".,")), ' ');
  return groups.size() > 1 && std::all_of(groups.begin() + 1, groups.end(), [](const auto& group) {
           return group.size() == 3 && parseWhole(group);
         });
}

// The separator is the one that yields the most numbers in the fewest cells.
void splitAsRow(TextLine& line) {
  line.cells = cellsOf(line.text, '\t');
  if (line.cells.size() > 1 && std::ranges::any_of(line.cells, hasSpacedThousands)) {
    line.separator = '\t';
    line.numbers = line.cells.size();  // Taken as a row, so that its error names the cell.
    return;
  }
  line.cells = cellsOf(line.text, ' ');
  for (const char separator : std::string_view(";,| \t")) {
    Cells cells = cellsOf(line.text, separator);
    const std::size_t numbers = std::ranges::count_if(cells, isNumberCell);
    if (numbers > line.numbers ||
        (numbers > 0 && numbers == line.numbers && cells.size() < line.cells.size())) {
      line.separator = separator;
      line.cells = std::move(cells);
      line.numbers = numbers;
    }
  }
}

// As a header if some separator makes it one, or else as a row.
void splitLine(TextLine& line, const Cells& chosen) {
  for (const char separator : kSeparators) {
    Cells names = namesOn(line.text, separator);
    const auto isChosenName = [&](const std::string& choice) {
      return !parseWhole(choice) && std::ranges::count(names, lowercase(choice), lowercase) > 0;
    };
    if (!findNamedAxes(names).axes.empty() ||
        (!chosen.empty() && std::ranges::all_of(chosen, isChosenName))) {
      line.separator = separator;
      line.cells = std::move(names);
      line.namesAxes = true;
      return;
    }
  }
  if (!line.isComment) splitAsRow(line);
}

}  // namespace

Cells namesOn(std::string_view line, char separator) {
  line = commentIn(line).value_or(line);
  Cells names;
  for (std::string& cell : cellsOf(line.substr(0, line.find(" # ")), separator)) {
    // In "columns: x [m] y [m]", neither the label nor a unit is a column.
    if (separator == ' ' && cell.find_first_of("([") == 0 && !names.empty()) {
      names.back() += ' ' + cell;
    } else if (separator != ' ' || !cell.ends_with(':')) {
      names.push_back(std::move(cell));
    }
  }
  return names;
}

std::vector<TextLine> readTopLines(InputStream& input, const Cells& chosen) {
  constexpr std::size_t kLines = 120;
  if (const std::string_view start = input.peek(InputStream::kLongestLine);
      start.size() == InputStream::kLongestLine &&
      start.find_first_of("\r\n") == std::string::npos) {
    input.failAt(1, "the line is longer than a megabyte; a point must be a row, not a column");
  }
  std::vector<TextLine> lines;
  std::string storage;
  std::size_t bytes = 0;
  bool onlyComments = true;
  while (lines.size() < kLines && bytes < InputStream::kLongestLine) {
    const std::optional<std::string_view> line = nextRow(input, storage);
    if (!line) break;
    if (isBlankRow(*line)) continue;
    onlyComments = onlyComments && commentIn(*line);
    if (onlyComments && lines.size() == kLines / 2) lines.erase(lines.begin() + kLines / 4);
    if (!onlyComments) bytes += line->size();
    lines.push_back({input.lineNumber(), std::string(*line), commentIn(*line).has_value()});
  }
  for (TextLine& line : lines) splitLine(line, chosen);
  return lines;
}

}  // namespace sphlab
