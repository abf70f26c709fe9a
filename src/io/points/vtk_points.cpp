// The POINTS of a legacy VTK file, as text or binary.
#include <fmt/format.h>

#include "core/text.h"
#include "io/points/number_reader.h"
#include "io/points/point_formats.h"

namespace sphlab {
namespace {

// Starts on an array's numbers, just after its type.
std::pair<NumberType, NumberReader> openVtkArray(InputStream& input, Encoding encoding,
                                                 const std::string& typeName,
                                                 const std::string& itemName, std::uint64_t items,
                                                 std::uint64_t components) {
  const NumberType type = numberTypeNamed(input, typeName);
  if (encoding != Encoding::kText) input.line();
  return {type, NumberReader(input, encoding, itemName, items,
                             components * leastBytesOf(type, encoding))};
}

// As text, a string is a line. In binary, the top two bits of its length say how long the length
// is.
void skipVtkStrings(InputStream& input, Encoding encoding, std::uint64_t count) {
  input.line();
  for (; count > 0 && !input.peek(1).empty(); --count) {
    if (encoding == Encoding::kText) {
      input.line();
      continue;
    }
    const auto first = static_cast<unsigned char>(input.take(1).front());
    std::size_t length = first & 0x3FU;
    for (const char byte : input.take((8U >> (first >> 6U)) - 1))
      length = length << 8U | static_cast<unsigned char>(byte);
    input.take(std::min(length, InputStream::kLongestLine));
  }
}

// Returns the next keyword, in lower case, past any block of METADATA.
std::string nextVtkKeyword(InputStream& input) {
  std::string keyword = lowercase(input.word());
  while (keyword == "metadata") {
    input.line();
    while (!trimmed(input.line().value_or("")).empty()) {
    }
    keyword = lowercase(input.word());
  }
  return keyword;
}

// "FIELD NAME COUNT" before the points holds such things as the time.
void skipVtkField(InputStream& input, Encoding encoding) {
  input.word();
  for (std::uint64_t arrays = parseCount(input, input.word()); arrays > 0; --arrays) {
    const std::string name = nextVtkKeyword(input);
    if (name == "null_array") continue;
    const std::uint64_t components = parseCount(input, input.word());
    const std::uint64_t tuples = parseCount(input, input.word());
    const std::string typeName = lowercase(input.word());
    if (typeName == "string") {
      skipVtkStrings(input, encoding, tuples * components);
      continue;
    }
    // In binary, bits are packed eight to a byte.
    const bool isPacked = typeName == "bit" && encoding != Encoding::kText;
    const std::uint64_t count = isPacked ? (tuples * components + 7) / 8 : tuples * components;
    auto [type, numbers] = openVtkArray(input, encoding, typeName == "bit" ? "char" : typeName,
                                        inQuotes(name), count, 1);
    while (numbers.next()) numbers.read(type);
  }
}

}  // namespace

RawCloud readVtkPoints(InputStream& input, const ColumnChoice& choice) {
  input.line();
  input.line();  // The title.
  const std::string encodingName = lowercase(input.word());
  if (encodingName != "ascii" && encodingName != "binary") {
    input.failAt(3, fmt::format("expected ASCII or BINARY, not {}", inQuotes(encodingName)));
  }
  const Encoding encoding = encodingName == "ascii" ? Encoding::kText : Encoding::kBigEndian;

  for (std::string keyword; (keyword = nextVtkKeyword(input)) != "points";) {
    if (keyword == "field") {
      skipVtkField(input, encoding);
    } else if (keyword == "dataset") {
      input.word();
    } else if (keyword == "dimensions") {
      for (int axis = 0; axis < 3; ++axis) input.word();
    } else if (keyword.empty()) {
      input.fail("the file ends before any POINTS; it may be truncated");
    } else {
      input.fail(
          fmt::format("expected POINTS but found {}; the data set must be POLYDATA, "
                      "UNSTRUCTURED_GRID or STRUCTURED_GRID",
                      inQuotes(keyword)));
    }
  }

  const std::uint64_t count = parseCount(input, input.word());
  checkPointCount(input, count);
  auto [type, numbers] =
      openVtkArray(input, encoding, std::string(input.word()), "point", count, 3);
  RawCloud cloud;
  while (numbers.next()) {
    cloud.points.push_back(
        {numbers.readCoordinate(type), numbers.readCoordinate(type), numbers.readCoordinate(type)});
  }
  numbers.checkByteOrder();
  // Had the count been wrong, we would now be in the middle of some numbers.
  const std::string after = lowercase(input.word());
  if (after.find_first_not_of("abcdefghijklmnopqrstuvwxyz_#") != std::string::npos) {
    input.fail(
        fmt::format("the {} points that the header promises do not end where the next section "
                    "starts; the count is wrong, or the file is damaged",
                    withThousands(count)));
  }
  keepChosenAxes(input, choice, cloud);
  return cloud;
}

}  // namespace sphlab
