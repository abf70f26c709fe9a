#pragma once

#include "io/input_stream.h"
#include "io/raw_points.h"

namespace sphlab {

// Reads XYZ or CSV text. If it leaves columns out, `note` says which it took. Throws InputError.
RawPoints readTextPoints(InputStream& input, std::string& note);

}  // namespace sphlab
