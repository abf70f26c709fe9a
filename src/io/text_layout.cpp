#include "io/text_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "core/text.h"
#include "io/delimited_text.h"

namespace sphlab {
namespace {

using Fields = std::vector<std::string_view>;

constexpr std::size_t kMaxTitleLines = 100;
constexpr std::string_view kCommentMarks = "#%/!";

struct TextLine {
  std::size_t number;
  std::string text;
};

Fields fieldsOf(std::string_view row, char separator) {
  Fields fields;
  splitRow(row, separator, fields);
  return fields;
}

// The axis that a column's name stands for.
std::optional<std::size_t> axisNamed(std::string_view field) {
  constexpr std::array<std::array<std::string_view, 3>, 7> kNames{{
      {"x", "y", "z"},
      {"points0", "points1", "points2"},
      {"posx", "posy", "posz"},
      {"positionx", "positiony", "positionz"},
      {"xm", "ym", "zm"},
      {"easting", "northing", "elevation"},
      {"east", "north", "height"},
  }};
  // Without a unit in brackets, and without punctuation.
  std::string name = lowercase(field.substr(0, field.find_first_of("([")));
  std::erase_if(name, [](char c) { return std::string_view(" _:.").find(c) != std::string::npos; });
  for (const auto& names : kNames) {
    const auto* const found = std::find(names.begin(), names.end(), name);
    if (found != names.end()) return found - names.begin();
  }
  return std::nullopt;
}

// A header may be written as a comment.
std::optional<TextLayout> asHeader(std::string_view line) {
  const bool isComment = holdsNoData(line);
  if (isComment) line = trimmed(line);
  line.remove_prefix(std::min(line.find_first_not_of(kCommentMarks), line.size()));
  for (const char separator : kSeparators) {
    Fields fields = fieldsOf(line, separator);
    // In "x [m] y [m]", a unit is not a column.
    std::erase_if(fields, [](auto field) { return field.find_first_of("([") == 0; });
    std::array<std::optional<std::size_t>, 3> columns;
    for (std::size_t column = 0; column < fields.size(); ++column) {
      const std::optional<std::size_t> axis = axisNamed(fields[column]);
      // A plain x, y or z wins over another name for it.
      if (axis && (!columns[*axis] || fields[column].size() == 1)) columns[*axis] = column;
    }
    if (!columns[0] || !columns[1]) continue;
    TextLayout header;
    header.dimensions = columns[2] ? 3 : 2;
    header.columns = {*columns[0], *columns[1], columns[2].value_or(0)};
    header.columnCount = fields.size();
    header.named = true;
    header.doubtful = isComment || (separator == ' ' &&
                                    fields.size() > static_cast<std::size_t>(header.dimensions));
    return header;
  }
  return std::nullopt;
}

// The layout of `row`, if it holds coordinates where `expected` has them.
std::optional<TextLayout> asData(std::string_view row, TextLayout expected) {
  // Without names, tabs are read as white space, which lets rows mix them with spaces.
  for (const char separator : expected.named ? kSeparators : ";,| ") {
    const Fields fields = fieldsOf(row, separator);
    if (!expected.named) expected.dimensions = fields.size() > 2 ? 3 : 2;
    const auto isNumber = [&](std::size_t column) {
      return column < fields.size() && parseField(fields[column]);
    };
    if (!std::all_of(expected.columns.begin(), expected.columns.begin() + expected.dimensions,
                     isNumber) ||
        (expected.named && fields.size() > expected.columnCount)) {
      continue;
    }
    expected.separator = separator;
    if (!expected.named) expected.columnCount = fields.size();
    expected.firstRow = row;
    return expected;
  }
  return std::nullopt;
}

bool isRowOfUnits(std::string_view line) {
  return line.find_first_of("0123456789") == std::string_view::npos &&
         lowercase(line).find("nan") == std::string::npos;
}

// A line skipped as a title might really be a damaged row, or a header with unknown names.
void checkTitle(const InputStream& input, const TextLine& title, const TextLayout& layout) {
  const Fields fields = fieldsOf(title.text, layout.separator);
  const auto numbers = static_cast<std::size_t>(std::count_if(
      fields.begin(), fields.end(), [](auto field) { return parseField(field).has_value(); }));
  const bool sameShape = fields.size() == layout.columnCount;
  if (numbers > 0 && numbers + 1 >= fields.size() && (sameShape || numbers > 1)) {
    input.failAt(title.number, fmt::format("{} is not a row of {} coordinates; if it is a title, "
                                           "start it with #",
                                           inQuotes(title.text), layout.dimensions));
  }
  // Words separated by spaces are more likely a title, unless one of them says otherwise.
  const std::string first = fields.empty() ? "" : lowercase(fields.front());
  if (sameShape &&
      (layout.separator != ' ' || first == "id" || first == "index" || first == "time")) {
    input.failAt(title.number, fmt::format("cannot tell the coordinates from the header {}; name "
                                           "their columns x, y and z",
                                           inQuotes(title.text)));
  }
}

}  // namespace

bool holdsNoData(std::string_view line) {
  const std::size_t first = line.find_first_not_of(" \t,;|\"");
  return first == std::string_view::npos ||
         (kCommentMarks.find(line[first]) != std::string_view::npos &&
          first == line.find_first_not_of(" \t"));
}

std::optional<TextLayout> readLayout(InputStream& input) {
  std::vector<TextLine> titles;
  std::optional<TextLayout> header;

  while (const std::optional<std::string_view> line = input.line()) {
    const std::optional<TextLayout> names = asHeader(*line);
    if (names && (!header || header->doubtful || !names->doubtful)) header = names;
    if (names || holdsNoData(*line)) continue;

    std::optional<TextLayout> named = header ? asData(*line, *header) : std::nullopt;
    if (header && !header->doubtful) {
      if (named) return named;
      if (isRowOfUnits(*line)) continue;
      input.failHere(fmt::format("{} does not have numbers where the header has x, y{}",
                                 inQuotes(*line), header->dimensions == 3 ? " and z" : ""));
    }
    if (named && fieldsOf(*line, named->separator).size() == named->columnCount) return named;
    if (std::optional<TextLayout> plain = asData(*line, {})) {
      for (const TextLine& title : titles) checkTitle(input, title, *plain);
      return plain;
    }
    if (titles.size() == kMaxTitleLines) break;
    titles.push_back({input.lineNumber(), std::string(*line)});
  }
  if (titles.empty() || (header && !header->doubtful)) return std::nullopt;
  input.failAt(titles.front().number,
               fmt::format("expected rows of x y or x y z, or a header that names those columns, "
                           "but found {}",
                           inQuotes(titles.front().text)));
}

}  // namespace sphlab
