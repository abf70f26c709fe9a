// The rules that say which cells of a table of text are coordinates, and when they cannot.
#pragma once

#include "io/points/text/text_layout.h"

namespace sphlab {

// By --columns, else by the header, else the first ones but for the extra column. Throws
// InputError or UnclearColumns.
Columns chooseColumns(const InputStream& input, const TextLayout& layout,
                      const ColumnChoice& choice);

}  // namespace sphlab
