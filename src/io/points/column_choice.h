// The user's side of choosing columns: --columns, and the error that asks for it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/input_stream.h"
#include "io/points/raw_points.h"

namespace sphlab {

using Cells = std::vector<std::string>;

// The columns, from 0, of x, y and perhaps z.
using Axes = std::vector<std::size_t>;

// The top of a table.
struct ColumnPreview {
  Cells names;  // One a column. Empty where it has no name.
  std::vector<Cells> rows;
};

// The two or three names or numbers in the text of --columns; none if it is empty. Throws
// InputError.
Cells parseColumnList(std::string_view text);

// The columns that `chosen` names or numbers. Throws UnclearColumns.
Axes findChosenColumns(const InputStream& input, const ColumnPreview& table, const Cells& chosen);

// For a format whose only columns are x, y and z: keeps the chosen ones, in their order.
void keepChosenAxes(const InputStream& input, const Cells& chosen, RawPoints& points);

// Throws UnclearColumns, with the problem and what to type.
[[noreturn]] void askForColumns(const InputStream& input, const ColumnPreview& table,
                                std::string_view problem);

}  // namespace sphlab
