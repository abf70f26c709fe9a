// A reader for each format of point file. Every failure is an InputError.
#pragma once

#include <string_view>

#include "io/points/column_choice.h"

namespace sphlab {

// Tells the format from the file's first bytes, and calls one of the readers below.
RawCloud readPointsOfAnyFormat(InputStream& input, const ColumnChoice& choice);

RawCloud readTextPoints(InputStream& input, const ColumnChoice& choice);
RawCloud readMoleculePoints(InputStream& input, const ColumnChoice& choice);
RawCloud readPlyPoints(InputStream& input, const ColumnChoice& choice);
RawCloud readVtkPoints(InputStream& input, const ColumnChoice& choice);
RawCloud readOffPoints(InputStream& input, const ColumnChoice& choice);

// Of a file's first bytes, in lower case.
bool startsAsMolecule(std::string_view text);
bool startsAsOff(std::string_view text);

}  // namespace sphlab
