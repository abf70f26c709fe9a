#pragma once

#include "io/input_stream.h"
#include "io/points/column_choice.h"
#include "io/points/raw_points.h"

namespace sphlab {

// Whether text in lower case opens with OFF, COFF or the like.
bool startsAsOff(std::string_view text);

// Reads the vertices of an OFF mesh in text. Throws InputError.
RawPoints readOffPoints(InputStream& input, const Cells& chosen, std::string& note);

}  // namespace sphlab
