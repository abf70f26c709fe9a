#include "io/text_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/text.h"
#include "io/column_names.h"
#include "io/delimited_text.h"

namespace sphlab {
namespace {

using Fields = std::vector<std::string_view>;

constexpr std::size_t kMaxTitleLines = 100;
constexpr std::string_view kNameTheColumns = "name their columns x, y and z";

struct TextLine {
  std::size_t number;
  std::string text;
};

Fields fieldsOf(std::string_view row, char separator) {
  Fields fields;
  splitRow(row, separator, fields);
  return fields;
}

std::size_t countNumbers(const Fields& fields) {
  return static_cast<std::size_t>(
      std::ranges::count_if(fields, [](auto field) { return parseField(field).has_value(); }));
}

// What follows a comment mark at the start of the line, if there is one.
std::optional<std::string_view> commentIn(std::string_view line) {
  line = trimmed(line);
  if (!line.starts_with("//") && line.find_first_of("#%!") != 0) return std::nullopt;
  // These are a spreadsheet's failed cells.
  for (const char* failure : {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}) {
    if (line.starts_with(failure)) return std::nullopt;
  }
  return line.substr(std::min(line.find_first_not_of("#%!/"), line.size()));
}

// A header may be written as a comment, and may end in one.
std::optional<TextLayout> asHeader(std::string_view line) {
  const std::optional<std::string_view> comment = commentIn(line);
  line = comment.value_or(line);
  line = line.substr(0, line.find(" # "));
  for (const char separator : kSeparators) {
    Fields fields = fieldsOf(line, separator);
    if (separator == ' ') {
      // In "columns: x [m] y [m]", neither the label nor a unit is a column.
      std::erase_if(fields, [](auto field) {
        return field.find_first_of("([") == 0 || field.ends_with(':');
      });
    }
    const AxisColumns columns = findAxisColumns(fields);
    if (!columns[0] || !columns[1]) continue;

    TextLayout header;
    header.dimensions = columns[2] ? 3 : 2;
    for (int axis = 0; axis < header.dimensions; ++axis) {
      header.columns[axis] = *columns[axis];
      header.names += (axis > 0 ? ", " : "") + inQuotes(fields[*columns[axis]]);
    }
    header.columnCount = fields.size();
    header.named = true;
    header.doubtful = comment || (separator == ' ' &&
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
  return std::ranges::all_of(kSeparators, [&](char separator) {
    const Fields fields = fieldsOf(line, separator);
    return countNumbers(fields) == 0 && std::ranges::count(fields, "NA") == 0;
  });
}

// Simulators write a few figures, such as the time, above the header.
bool isAboveHeader(InputStream& input, const TextLayout& row) {
  std::string_view ahead = input.peek(2048);
  for (int line = 0; line < 12 && !ahead.empty(); ++line) {
    const std::string_view text = ahead.substr(0, ahead.find('\n'));
    const std::optional<TextLayout> header = commentIn(text) ? std::nullopt : asHeader(text);
    if (header) return header->columnCount != row.columnCount;
    ahead.remove_prefix(std::min(text.size() + 1, ahead.size()));
  }
  return false;
}

// A line skipped as a title might really be a damaged row, or a header with unknown names.
void checkTitle(const InputStream& input, const TextLine& title, const TextLayout& layout) {
  const bool isTabbed = title.text.find('\t') != std::string::npos && layout.separator == ' ';
  const Fields fields = fieldsOf(title.text, isTabbed ? '\t' : layout.separator);
  const std::size_t numbers = countNumbers(fields);
  const bool sameShape = fields.size() == layout.columnCount;
  if (numbers > 0 && numbers + 1 >= fields.size() && (sameShape || numbers > 1)) {
    input.failAt(title.number,
                 fmt::format("{} is not a row of {} coordinates; if it is a title, start it with #",
                             inQuotes(title.text), layout.dimensions));
  }
  // Two or three words with spaces between are more likely a title, unless one says otherwise.
  const bool soundsLikeNames = std::ranges::any_of(fields, [](auto field) {
    const std::string word = lowercase(field);
    return word == "id" || word == "index" || word == "time" || word == "x" || word == "y" ||
           word == "z";
  });
  if (sameShape && (layout.separator != ' ' || isTabbed || fields.size() > 3 || soundsLikeNames)) {
    input.failAt(title.number,
                 fmt::format("cannot tell the coordinates from {}; {}, or start a title with #",
                             inQuotes(title.text), kNameTheColumns));
  }
}

// Without a header, a number cut in two by a space or a decimal comma would pass for two columns.
void checkUnnamedRow(const InputStream& input, const TextLayout& layout) {
  const std::string& row = layout.firstRow;
  if (layout.columnCount <= 3) return;
  const bool pairsOfDigits = layout.separator == ',' && row.find('.') == std::string::npos &&
                             2 * fieldsOf(row, ' ').size() == layout.columnCount;
  const bool spacedThousands =
      layout.separator == ' ' && std::ranges::any_of(fieldsOf(row, '\t'), [&](auto field) {
        const Fields parts = fieldsOf(field, ' ');
        return field != trimmed(row) && parts.size() > 1 &&
               parts[0].find_first_of(".,") == std::string_view::npos &&
               std::min(parts[1].find_first_of(".,"), parts[1].size()) == 3;
      });
  if (pairsOfDigits || spacedThousands) {
    input.failHere(
        fmt::format("cannot tell where the numbers of {} end; save the file with decimal points "
                    "and no thousands separators, or add a header",
                    inQuotes(row)));
  }
}

[[noreturn]] void failUnderHeader(const InputStream& input, std::string_view line,
                                  const TextLayout& header) {
  input.failHere(
      fmt::format("{} does not match the header above it, which has {} and wants numbers under {}",
                  inQuotes(line), counted(header.columnCount, "column"), header.names));
}

}  // namespace

bool holdsNoData(const InputStream& input, std::string_view line, const TextLayout& layout) {
  if (line.find_first_not_of(" \t,;|\"") == std::string_view::npos) return true;
  const std::optional<std::string_view> comment = commentIn(line);
  if (!comment) return false;
  const auto* const end = layout.columns.begin() + layout.dimensions;
  if (layout.doubtful || std::count(layout.columns.begin(), end, 0) > 0 ||
      comment->starts_with(' '))
    return true;
  const std::optional<TextLayout> row = asData(line, layout);
  constexpr std::size_t kColorLength = std::string_view("#rrggbb").size();
  if (row && fieldsOf(line, row->separator).front().size() != kColorLength) {
    input.failHere(
        fmt::format("{} could be a row or a comment; put its first field in quotes, or a space "
                    "after the mark",
                    inQuotes(line)));
  }
  return !row;
}

std::optional<TextLayout> readLayout(InputStream& input) {
  std::vector<TextLine> titles;
  std::optional<TextLayout> header;

  while (const std::optional<std::string_view> next = input.line()) {
    const std::string line(*next);
    const std::optional<TextLayout> names = asHeader(line);
    if (names && (!header || header->doubtful || !names->doubtful)) header = names;
    if (names || holdsNoData(input, line, header.value_or(TextLayout()))) continue;

    std::optional<TextLayout> named = header ? asData(line, *header) : std::nullopt;
    if (header && !header->doubtful) {
      if (named) return named;
      if (isRowOfUnits(line)) continue;
      failUnderHeader(input, line, *header);
    }
    if (named && fieldsOf(line, named->separator).size() == named->columnCount) return named;

    std::optional<TextLayout> plain = asData(line, {});
    if (plain && (titles.empty() || !isAboveHeader(input, *plain))) {
      // A mention of x and y that does not fit the rows is harmless only if they start with x.
      if (header && header->columns[0] != 0 &&
          plain->columnCount > static_cast<std::size_t>(header->dimensions)) {
        failUnderHeader(input, line, *header);
      }
      for (const TextLine& title : titles) checkTitle(input, title, *plain);
      checkUnnamedRow(input, *plain);
      return plain;
    }
    if (titles.size() == kMaxTitleLines) break;
    titles.push_back({input.lineNumber(), line});
  }
  if (titles.empty() || (header && !header->doubtful)) return std::nullopt;
  input.failAt(
      titles.front().number,
      fmt::format("expected rows of x y or x y z without thousands separators, or a header that "
                  "names those columns, but found {}",
                  inQuotes(titles.front().text)));
}

}  // namespace sphlab
