// One line at the top of a text file, before its separator and its role are known.
#pragma once

#include <string>
#include <string_view>

#include "io/points/column_choice.h"

namespace sphlab {

struct TextLine {
  std::size_t number;
  std::string text;
};

struct SplitLine {
  const TextLine* source;
  bool isComment;
  char separator;
  Cells cells;
  std::size_t numbers = 0;  // How many of the cells are.
  bool namesAxes = false;   // Whether the cells name x and y, or the chosen columns.
};

// As a header if some separator makes it one, or else as a row.
SplitLine splitLine(const TextLine& line, const Cells& chosen);

// The line's cells as a header, which may be written as a comment and may end in one.
Cells namesOn(std::string_view line, char separator);

bool isNumberCell(const std::string& cell);

}  // namespace sphlab
