// Any other format inside gzip (RFC 1952).
#include "io/points/point_formats.h"
#include "io/points/unpacker.h"

namespace sphlab {
namespace {

// A first pass keeps nothing. It finds damage and excess before they cost memory or are blamed on
// the format inside, and it gives the size that headers are checked against.
InputStream checkedAndUnpacked(InputStream packed) {
  const std::filesystem::path path = packed.path();
  std::unique_ptr<ByteSource> source = unpack(std::move(packed), Packing::kGzip);
  std::uint64_t size = InputStream::kUnknownSize;
  if (std::unique_ptr<ByteSource> trial = source->again("Unpacking"))
    size = InputStream(path, std::move(trial), size).skip(size);
  return {path, std::move(source), size};
}

}  // namespace

RawCloud readGzipPoints(InputStream& input, const ColumnChoice& choice) {
  constexpr int kMostLayers = 2;  // A bgeo file is often gzip already.
  for (int layer = 0; input.peek(kGzipMark.size()) == kGzipMark; ++layer) {
    if (layer == kMostLayers) input.fail("it is packed with gzip more than twice; unpack it first");
    input = checkedAndUnpacked(std::move(input));
  }
  const bool isChecked = input.bytesLeft() != InputStream::kUnknownSize;
  input.skipByteOrderMark();
  RawCloud cloud = readPointsOfAnyFormat(input, choice);
  if (!isChecked) input.skip(InputStream::kUnknownSize);  // The checksum comes last.
  return cloud;
}

}  // namespace sphlab
