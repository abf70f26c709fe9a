#pragma once

#include "io/input_stream.h"
#include "io/raw_points.h"

namespace sphlab {

// Reads XYZ or CSV text. Throws InputError.
RawPoints readTextPoints(InputStream& input);

}  // namespace sphlab
