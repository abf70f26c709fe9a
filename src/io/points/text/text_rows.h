// The rows of a text file of points, and the coordinates in them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/input_stream.h"
#include "io/points/column_choice.h"
#include "io/points/raw_points.h"

namespace sphlab {

using Fields = std::vector<std::string_view>;

Cells cellsOf(std::string_view row, char separator);

bool isNumberCell(std::string_view cell);

// Whether the cell is what programs write for a missing number, such as NA.
bool marksMissingValue(std::string_view cell);

// The number on a line that has nothing else.
std::optional<std::uint64_t> countOn(std::string_view line);

// Whether the line has nothing but separators, or is a rule or a fence as in Markdown.
bool isBlankRow(std::string_view line);

// What follows the comment mark at the start of the line, if there is one.
std::optional<std::string_view> commentIn(std::string_view line);

// The next line, with those after it that a quoted field runs over. It lasts until the next call.
std::optional<std::string_view> nextRow(InputStream& input, std::string& storage);

// Turns cells into points. Its InputErrors name the line and the cell.
class PointParser {
 public:
  PointParser(const InputStream& input, Columns columns)
      : input_(input), columns_(std::move(columns)) {}

  // A z that is empty in every row is 0.
  RawPoint parse(const Fields& fields, std::size_t line);

  // Adds that point, and its extra.
  void add(const Fields& fields, std::size_t line, RawCloud& cloud);

  // Whether there were commas in numbers, and all could mark thousands, as in "1,200".
  bool mayHaveThousands() const { return sawComma_ && !sawSureDecimal_; }

 private:
  double numberIn(std::string_view field, std::string_view what, std::size_t line);

  const InputStream& input_;
  Columns columns_;
  std::size_t firstLineWithoutZ_ = 0;
  bool sawZ_ = false;
  bool sawPoint_ = false;
  bool sawComma_ = false;
  bool sawSureDecimal_ = false;
};

// Throws InputError unless the count on `line` is the number of points found.
void requirePromisedCount(const InputStream& input, std::size_t line, std::uint64_t promised,
                          std::uint64_t found);

}  // namespace sphlab
