#pragma once

#include "io/input_stream.h"
#include "io/points/column_choice.h"
#include "io/points/raw_points.h"

namespace sphlab {

// Reads a table such as XYZ, CSV or PTS. If it leaves columns out, `note` says which it took.
// Throws InputError.
RawPoints readTextPoints(InputStream& input, const Cells& chosen, std::string& note);

}  // namespace sphlab
