// A reader for each format of point file. In all of them `chosen` is --columns, if given, `note`
// gets any choice that the user should know of, and every failure is an InputError.
#pragma once

#include <string>

#include "io/points/column_choice.h"

namespace sphlab {

// Tells the format from the file's first bytes, and calls one of the readers below.
RawPoints readPointsOfAnyFormat(InputStream& input, const Cells& chosen, std::string& note);

RawPoints readTextPoints(InputStream& input, const Cells& chosen, std::string& note);
RawPoints readMoleculePoints(InputStream& input, const Cells& chosen, std::string& note);
RawPoints readPlyPoints(InputStream& input, const Cells& chosen, std::string& note);
RawPoints readVtkPoints(InputStream& input, const Cells& chosen, std::string& note);
RawPoints readOffPoints(InputStream& input, const Cells& chosen, std::string& note);

// Of a file's first bytes, in lower case.
bool startsAsMolecule(std::string_view text);
bool startsAsOff(std::string_view text);

}  // namespace sphlab
