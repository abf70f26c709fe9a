// How XML VTK stores the bytes of an array: behind a header of sizes, perhaps in blocks of zlib,
// and perhaps in base64.
#pragma once

#include "io/points/number_reader.h"

namespace sphlab {

struct VtkStorage {
  Encoding byteOrder;
  NumberType sizeType;
  std::string compressor;  // Empty for none.
  bool isBase64 = true;
};

// The bytes of the array at which `input` stands, which must be `size` many. `input` moves no
// further than the array's end. Throws InputError, in which the array is called `name`.
InputStream openVtkBytes(InputStream& input, const VtkStorage& storage, std::uint64_t size,
                         const std::string& name);

}  // namespace sphlab
