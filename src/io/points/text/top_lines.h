#pragma once

#include <string>
#include <string_view>

#include "io/points/column_choice.h"

namespace sphlab {

// One line at the top of a text file, before the table's separator and the line's role are known.
struct TextLine {
  std::size_t number;
  std::string text;
  bool isComment;
  char separator = ' ';
  Cells cells = {};
  std::size_t numbers = 0;  // How many of the cells are numbers.
  bool namesAxes = false;   // Whether the cells name x and y, or the chosen columns.
};

// Enough lines for any titles and a few rows, without the blank ones. Of many comments at the top,
// only the first and the last are kept.
std::vector<TextLine> readTopLines(InputStream& input, const Cells& chosen);

// The line's cells as a header, which may be written as a comment and may end in one.
Cells namesOn(std::string_view line, char separator);

}  // namespace sphlab
