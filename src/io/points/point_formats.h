#pragma once

#include <string>

#include "io/input_stream.h"
#include "io/points/column_choice.h"
#include "io/points/raw_points.h"

namespace sphlab {

// Tells the format from the file's first bytes, and reads it. `chosen` is --columns, if given.
// `note` gets any choice that the user should know of. Throws InputError.
RawPoints readPointsOfAnyFormat(InputStream& input, const Cells& chosen, std::string& note);

}  // namespace sphlab
