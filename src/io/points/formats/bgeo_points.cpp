// Houdini's classic binary geometry, version 5, as Partio and so SPlisHSPlasH write it.
#include <fmt/format.h>

#include "core/text.h"
#include "io/points/binary_records.h"
#include "io/points/point_formats.h"

namespace sphlab {
namespace {

constexpr NumberType kBgeoFloat{NumberType::Kind::kFloat, 4};
constexpr NumberType kBgeoInteger{NumberType::Kind::kSigned, 4};

// What follows the mark and the version, in this order.
struct BgeoCounts {
  std::uint32_t points, primitives, pointGroups, primitiveGroups;
  std::uint32_t pointAttributes, vertexAttributes, primitiveAttributes, detailAttributes;
};

std::string_view takeBgeoBytes(InputStream& input, std::size_t count) {
  const std::string_view bytes = input.take(count);
  if (bytes.size() < count) input.fail("the bgeo file is truncated");
  return bytes;
}

std::uint32_t takeBgeoCount(InputStream& input, std::size_t bytes = 4) {
  return static_cast<std::uint32_t>(decodeNumber(
      takeBgeoBytes(input, bytes), {NumberType::Kind::kUnsigned, bytes}, Encoding::kBigEndian));
}

std::string takeBgeoString(InputStream& input) {
  return std::string(takeBgeoBytes(input, takeBgeoCount(input, 2)));
}

// An attribute is declared by its name, size and type, and then its default values or, for an
// index, the strings that it stands for.
void addBgeoAttributes(InputStream& input, std::uint32_t count, RecordLayout& layout) {
  enum Type : std::uint32_t { kFloat = 0, kInteger = 1, kIndex = 4, kVector = 5 };
  for (; count > 0; --count) {
    const std::string name = takeBgeoString(input);
    const std::uint32_t size = takeBgeoCount(input, 2);
    const std::uint32_t type = takeBgeoCount(input) & 0xFFFFU;  // The upper half holds hints.
    if (size == 0 || (type != kFloat && type != kInteger && type != kIndex && type != kVector)) {
      input.fail(
          fmt::format("the bgeo attribute {} has the type {} and size {}; the file is damaged, "
                      "or not as Partio writes it",
                      inQuotes(name), type, size));
    }
    if (type == kIndex) {
      for (std::uint32_t left = takeBgeoCount(input); left > 0; --left) takeBgeoString(input);
      layout.addPadding(input, size * kBgeoInteger.bytes);
    } else {
      layout.add(input, name, size, type == kInteger ? kBgeoInteger : kBgeoFloat,
                 Encoding::kBigEndian);
      takeBgeoBytes(input, size * kBgeoFloat.bytes);
    }
  }
}

// Primitives and groups, which Partio does not write, are passed over unread.
void checkBgeoEnd(InputStream& input, const BgeoCounts& counts) {
  constexpr std::string_view kEnd("\0\xFF", 2);
  if ((counts.primitives | counts.pointGroups | counts.primitiveGroups | counts.vertexAttributes |
       counts.primitiveAttributes) != 0) {
    if (input.skipToLast(1) != kEnd.substr(1)) input.fail("the bgeo file is truncated");
    return;
  }
  RecordLayout detail;
  addBgeoAttributes(input, counts.detailAttributes, detail);
  takeBgeoBytes(input, detail.bytes);
  if (takeBgeoBytes(input, kEnd.size()) != kEnd || !input.peek(1).empty()) {
    input.fail(
        fmt::format("the bgeo file does not end after the {} that its header promises; the "
                    "count is wrong, or the file is damaged",
                    counted(counts.points, "point")));
  }
}

}  // namespace

RawCloud readBgeoPoints(InputStream& input, const ColumnChoice& choice) {
  takeBgeoBytes(input, std::string_view("BgeoV").size());
  const auto next = [&] { return takeBgeoCount(input); };
  if (const std::uint32_t version = next(); version != 5)
    input.fail(
        fmt::format("the bgeo version is {}, and only 5 is read; convert it to PLY", version));
  const BgeoCounts counts{next(), next(), next(), next(), next(), next(), next(), next()};

  RecordLayout layout;
  layout.count = counts.points;
  for (const char* axis : {"x", "y", "z"})
    layout.add(input, axis, 1, kBgeoFloat, Encoding::kBigEndian);
  layout.addPadding(input, kBgeoFloat.bytes);  // The weight of a spline's point.
  addBgeoAttributes(input, counts.pointAttributes, layout);

  const Columns columns = findColumns(input, previewRecords(input, layout), choice);
  RawCloud cloud = readRecords(input, layout, columns);
  checkBgeoEnd(input, counts);
  return cloud;
}

}  // namespace sphlab
