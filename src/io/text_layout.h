#pragma once

#include <array>
#include <optional>
#include <string>

#include "io/input_stream.h"

namespace sphlab {

// Where the coordinates are in the rows of a text file.
struct TextLayout {
  char separator = ' ';
  int dimensions = 3;
  std::array<std::size_t, 3> columns{0, 1, 2};
  std::size_t columnCount = 0;
  bool named = false;  // By a header. Otherwise the coordinates are taken to come first.
  // The header may be a sentence that mentions x and y; it counts only if the rows are as long.
  bool doubtful = false;
  std::string names;  // Of the coordinates' columns.
  std::string firstRow;
};

// Whether the line has nothing but separators, or is a comment. Under a header whose first column
// is not a coordinate, a row may start with a comment mark, as a color does. Throws InputError when
// there is no telling.
bool holdsNoData(const InputStream& input, std::string_view line, const TextLayout& layout);

// Reads past titles, comments and the header, up to and including the first row of coordinates.
// Nothing if there is no such row and no sign that there should be. Throws InputError.
std::optional<TextLayout> readLayout(InputStream& input);

}  // namespace sphlab
