#include "io/text_points.h"

#include <fmt/core.h>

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
    splitRow(row, layout_.separator, fields_);
    // Under a header, empty fields at the end may be missing; the coordinates are checked below.
    if (layout_.named ? fields_.size() > layout_.columnCount
                      : fields_.size() != layout_.columnCount) {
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

 private:
  double coordinate(std::string_view field, char axis) {
    const std::optional<double> number = parseField(field);
    if (!number || !std::isfinite(*number)) {
      input_.failHere(
          fmt::format("{} must be a finite number without a thousands separator, not {}", axis,
                      inQuotes(field)));
    }
    sawPoint_ |= field.find('.') != std::string_view::npos;
    sawComma_ |= field.find(',') != std::string_view::npos;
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
};

[[noreturn]] void failTooMany(const InputStream& input) {
  input.fail(
      fmt::format("the file has more than the limit of {} points", withThousands(kMaxFilePoints)));
}

// Counting the rows of a huge file is far quicker than parsing and keeping them.
void refuseTooManyRows(const InputStream& input) {
  constexpr std::size_t kShortestRow = 4;
  if (input.bytesLeft() < kShortestRow * kMaxFilePoints ||
      !std::filesystem::is_regular_file(input.path())) {
    return;
  }
  InputStream again(input.path());
  std::size_t rows = 0;
  while (const std::optional<std::string_view> line = again.line()) {
    if (again.lineNumber() >= input.lineNumber() && !holdsNoData(*line) &&
        ++rows > kMaxFilePoints) {
      failTooMany(input);
    }
  }
}

bool firstColumnCountsRows(const RawPoints& raw) {
  for (std::size_t i = 1; i < raw.size(); ++i) {
    if (raw[i][0] != raw[i - 1][0] + 1) return false;
  }
  return raw.size() > 2;
}

}  // namespace

RawPoints readTextPoints(InputStream& input) {
  const std::optional<TextLayout> layout = readLayout(input);
  if (!layout) return {};

  refuseTooManyRows(input);
  RowReader rows(input, *layout);
  RawPoints raw(1, rows.read(layout->firstRow));
  while (const std::optional<std::string_view> line = input.line()) {
    if (holdsNoData(*line)) continue;
    if (raw.size() == kMaxFilePoints) {
      failTooMany(input);
    }
    raw.push_back(rows.read(*line));
  }
  if (!layout->named && layout->columnCount > 3 && firstColumnCountsRows(raw)) {
    input.fail("the first column looks like a row number, not x; add a header such as: id x y z");
  }
  return raw;
}

}  // namespace sphlab
