// Finds where a table of text starts, how its rows are split, and its header.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "io/input_stream.h"
#include "io/points/column_choice.h"
#include "io/points/text/split_line.h"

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

// `lines` are the first that are not blank. Nothing if they hold no rows and no sign that they
// should. Throws InputError.
std::optional<TextLayout> findLayout(const InputStream& input, std::span<const TextLine> lines,
                                     const Cells& chosen);

// The number on a line that has nothing else.
std::optional<std::uint64_t> countOn(std::string_view line);

}  // namespace sphlab
