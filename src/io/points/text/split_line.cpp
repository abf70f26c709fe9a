#include "io/points/text/split_line.h"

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
SplitLine splitAsRow(const TextLine& line) {
  SplitLine best{&line, false, ' ', cellsOf(line.text, ' ')};
  const Cells tabbed = cellsOf(line.text, '\t');
  if (tabbed.size() > 1 && std::ranges::any_of(tabbed, hasSpacedThousands)) {
    return {&line, false, '\t', tabbed, tabbed.size()};
  }
  for (const char separator : std::string_view(";,| \t")) {
    Cells cells = cellsOf(line.text, separator);
    const auto numbers = static_cast<std::size_t>(std::ranges::count_if(cells, isNumberCell));
    if (numbers > best.numbers ||
        (numbers > 0 && numbers == best.numbers && cells.size() < best.cells.size())) {
      best = {&line, false, separator, std::move(cells), numbers};
    }
  }
  return best;
}

}  // namespace

bool isNumberCell(const std::string& cell) {
  return parseField(cell).has_value();
}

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

SplitLine splitLine(const TextLine& line, const Cells& chosen) {
  const bool isComment = commentIn(line.text).has_value();
  for (const char separator : kSeparators) {
    Cells names = namesOn(line.text, separator);
    const auto isChosenName = [&](const std::string& choice) {
      return !parseWhole(choice) && std::ranges::count(names, lowercase(choice), lowercase) > 0;
    };
    if (!findNamedAxes(names).axes.empty() ||
        (!chosen.empty() && std::ranges::all_of(chosen, isChosenName))) {
      return {&line, isComment, separator, std::move(names), 0, true};
    }
  }
  return isComment ? SplitLine{&line, true, ' ', {}} : splitAsRow(line);
}

}  // namespace sphlab
