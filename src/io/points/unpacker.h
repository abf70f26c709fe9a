#pragma once

#include <memory>

#include "io/input_stream.h"

namespace sphlab {

enum class Packing { kGzip, kZlib };

// What the rest of `packed` unpacks to: one compressed stream, or several in a row. Reading it
// throws InputError where it is damaged or cut short, and where gzip passes its limits.
std::unique_ptr<ByteSource> unpack(InputStream packed, Packing packing);

}  // namespace sphlab
