// Which columns are the coordinates where none has a name, and when that cannot be told.
#pragma once

#include "io/points/column_choice.h"

namespace sphlab {

// In fewer rows, a pattern may be chance.
inline constexpr std::size_t kFewestForPattern = 5;

// Throws UnclearColumns if a table of so many rows looks as if its points were columns.
void checkNotTransposed(const InputStream& input, const ColumnPreview& table, std::uint64_t rows,
                        std::optional<std::size_t> extra);

// The first two or three columns, but for the extra one. Throws InputError if there are too few.
Axes firstColumns(const InputStream& input, const ColumnPreview& table,
                  std::optional<std::size_t> extra);

// For points taken from those: throws UnclearColumns if what was taken for x looks like an ID, a
// type or a time.
void checkFirstColumn(const InputStream& input, const ColumnPreview& table, const RawCloud& cloud);

}  // namespace sphlab
