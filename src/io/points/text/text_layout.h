// Finds where a table of text starts, how its rows are split, and its header.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "io/points/text/top_lines.h"

namespace sphlab {

struct TextLayout {
  std::size_t firstRow = 0;  // An index into the lines given.
  char separator = ' ';
  ColumnPreview table;  // With all the rows among the lines given.
  bool hasHeader = false;
  Cells units;                    // From a row under the header, if there is one.
  std::string problem;            // Why the header cannot be used, if there is one that cannot.
  std::optional<TextLine> count;  // A line with only the number of points.
};

// Nothing if all the lines are comments. Throws InputError.
std::optional<TextLayout> findLayout(const InputStream& input, std::span<const TextLine> lines);

// Whether the cells count up from `first`, as in "0,1,2".
bool numbersColumns(std::span<const std::string> cells, std::size_t first);

}  // namespace sphlab
