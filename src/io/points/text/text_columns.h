// The rules that say which cells of a table of text are coordinates, and when they cannot.
#pragma once

#include "io/points/column_choice.h"
#include "io/points/raw_points.h"
#include "io/points/text/text_layout.h"

namespace sphlab {

// By --columns, else by the header, else the first ones. Throws InputError or UnclearColumns.
Axes chooseAxes(const InputStream& input, const TextLayout& layout, const Cells& chosen);

// For points taken from the first columns for want of a header: throws UnclearColumns if what was
// taken for x looks like an ID, a type or a time.
void checkFirstColumn(const InputStream& input, const TextLayout& layout, const RawPoints& points);

// Throw InputError if a row of numbers is about the other rows, as "200 2" or a total is.
void refuseCountAsFirstPoint(const InputStream& input, const TextLine& firstRow,
                             const RawPoints& points);
void refuseSumAsLastPoint(const InputStream& input, std::size_t lastLine, const RawPoints& points);

}  // namespace sphlab
