#pragma once

#include "io/input_stream.h"
#include "io/points/column_choice.h"
#include "io/points/raw_points.h"

namespace sphlab {

// Reads the points of a legacy VTK file, as text or binary, in full precision. Throws InputError.
RawPoints readVtkPoints(InputStream& input, const Cells& chosen, std::string& note);

}  // namespace sphlab
