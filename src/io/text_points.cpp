#include "io/text_points.h"

#include <fmt/format.h>

#include <cmath>

#include "core/point.h"
#include "core/text.h"
#include "io/delimited_text.h"
#include "io/text_layout.h"

namespace sphlab {
namespace {

class RowReader {
 public:
  RowReader(const InputStream& input, const TextLayout& layout) : input_(input), layout_(layout) {}

  std::array<double, 3> read(std::string_view row) {
    const std::size_t withEmpty = splitRow(row, layout_.separator, fields_);
    if (fields_.size() > layout_.columnCount ||
        (layout_.named ? withEmpty : fields_.size()) < layout_.columnCount) {
      input_.failHere(fmt::format("expected {} columns but found {}, in {}", layout_.columnCount,
                                  fields_.size(), inQuotes(row)));
    }
    std::array<double, 3> point{};
    for (int axis = 0; axis < layout_.dimensions; ++axis) {
      const std::size_t column = layout_.columns[axis];
      point[axis] = coordinate(column < fields_.size() ? fields_[column] : "", kAxisNames[axis]);
    }
    return point;
  }

  // In a file of commas, "1,200" is a decimal only if some other such number cannot be thousands.
  bool mayHaveThousands() const {
    return layout_.separator == ',' && sawComma_ && !sawSureDecimal_;
  }

 private:
  double coordinate(std::string_view field, char axis) {
    const std::optional<double> number = parseField(field);
    const std::size_t comma = field.find(',');
    if (!number || !std::isfinite(*number)) {
      input_.failHere(fmt::format(
          "{} must be a finite number{}, not {}", axis,
          comma != std::string_view::npos ? " without thousands separators" : "", inQuotes(field)));
    }
    sawSureDecimal_ |=
        comma != std::string_view::npos && (field.size() != comma + 4 || std::abs(*number) < 1);
    sawPoint_ |= field.find('.') != std::string_view::npos;
    sawComma_ |= comma != std::string_view::npos;
    if (sawPoint_ && sawComma_) {
      input_.failHere(
          fmt::format("{} is ambiguous, since the file's numbers have both points and "
                      "commas; save it without thousands separators",
                      inQuotes(field)));
    }
    return *number;
  }

  const InputStream& input_;
  const TextLayout& layout_;
  std::vector<std::string_view> fields_;
  bool sawPoint_ = false;
  bool sawComma_ = false;
  bool sawSureDecimal_ = false;
};

[[noreturn]] void failTooMany(const InputStream& input) {
  input.fail(
      fmt::format("the file has more than the limit of {} points", withThousands(kMaxFilePoints)));
}

// Counting the rows of a huge file is far quicker than parsing and keeping them.
void refuseTooManyRows(const InputStream& input, const TextLayout& layout) {
  constexpr std::size_t kShortestRow = 4;
  if (input.bytesLeft() < kShortestRow * kMaxFilePoints ||
      !std::filesystem::is_regular_file(input.path())) {
    return;
  }
  InputStream again(input.path());
  std::size_t rows = 0;
  while (const std::optional<std::string_view> line = again.line()) {
    if (again.lineNumber() >= input.lineNumber() && !holdsNoData(again, *line, layout) &&
        ++rows > kMaxFilePoints) {
      failTooMany(input);
    }
  }
}

bool firstColumnCountsRows(const RawPoints& raw) {
  for (std::size_t i = 1; i < raw.size(); ++i) {
    if (raw[i][0] <= raw[i - 1][0] || raw[i][0] != std::floor(raw[i][0])) return false;
  }
  return raw.size() > 2;
}

}  // namespace

RawPoints readTextPoints(InputStream& input, std::string& note) {
  const std::optional<TextLayout> layout = readLayout(input);
  if (!layout) return {};

  refuseTooManyRows(input, *layout);
  RowReader rows(input, *layout);
  RawPoints raw(1, rows.read(layout->firstRow));
  while (const std::optional<std::string_view> line = input.line()) {
    if (holdsNoData(input, *line, *layout)) continue;
    if (raw.size() == kMaxFilePoints) {
      failTooMany(input);
    }
    raw.push_back(rows.read(*line));
  }
  if (!layout->named && layout->columnCount > 3 && firstColumnCountsRows(raw)) {
    input.fail("the first column looks like a row number, not x; add a header such as: id x y z");
  }
  if (rows.mayHaveThousands()) {
    input.fail(
        "its quoted numbers have commas that could mark decimals or thousands; save it with "
        "decimal points and no thousands separators");
  }
  if (layout->columnCount > static_cast<std::size_t>(layout->dimensions)) {
    note = fmt::format("took {} of the {} columns as {}D coordinates",
                       layout->named ? layout->names : "the first 3", layout->columnCount,
                       layout->dimensions);
  }
  return raw;
}

}  // namespace sphlab
