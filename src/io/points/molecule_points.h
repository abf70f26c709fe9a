// Molecular XYZ: frames of a count, a comment line, and a row for each atom with its type first.
#pragma once

#include "io/input_stream.h"
#include "io/points/column_choice.h"
#include "io/points/raw_points.h"

namespace sphlab {

bool startsAsMolecule(std::string_view text);

// Reads the first frame. If there are more, `note` says so. Throws InputError.
RawPoints readMoleculePoints(InputStream& input, const Cells& chosen, std::string& note);

}  // namespace sphlab
