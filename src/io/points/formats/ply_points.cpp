// The vertices of a PLY file, as text or binary. Assimp reads PLY too, but rounds doubles to
// floats, which loses survey coordinates.
#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "core/text.h"
#include "io/delimited_text.h"
#include "io/points/number_reader.h"
#include "io/points/point_formats.h"
#include "io/points/unclear_columns.h"

namespace sphlab {
namespace {

struct PlyProperty {
  std::string name;
  NumberType type;
  std::optional<NumberType> lengthType;  // Set for a list.
  std::optional<std::size_t> axis = {};
  bool isExtra = false;
};

struct PlyElement {
  std::string name;
  std::uint64_t count;
  std::vector<PlyProperty> properties;
};

struct PlyHeader {
  std::optional<Encoding> encoding;
  std::vector<PlyElement> elements;
};

Encoding plyEncodingNamed(const InputStream& input, std::string_view name) {
  if (name == "ascii") return Encoding::kText;
  if (name == "binary_little_endian") return Encoding::kLittleEndian;
  if (name == "binary_big_endian") return Encoding::kBigEndian;
  input.failHere(
      fmt::format("the format must be ascii, binary_little_endian or binary_big_endian, not {}",
                  inQuotes(name)));
}

// "property TYPE NAME" or "property list LENGTH_TYPE TYPE NAME".
PlyProperty plyPropertyOf(const InputStream& input, const std::vector<std::string_view>& words) {
  if (words.size() == 5 && words[1] == "list") {
    return {std::string(words[4]), numberTypeNamed(input, words[3]),
            numberTypeNamed(input, words[2])};
  }
  return {std::string(words[2]), numberTypeNamed(input, words[1]), std::nullopt};
}

PlyHeader readPlyHeader(InputStream& input) {
  constexpr std::size_t kMaxHeaderLines = 10000;
  PlyHeader header;
  std::vector<std::string_view> words;
  input.line();
  while (const std::optional<std::string_view> line = input.line()) {
    const std::string lower = lowercase(*line);
    splitRow(lower, ' ', words);
    if (input.lineNumber() > kMaxHeaderLines) break;
    if (words.empty() || words[0] == "comment" || words[0] == "obj_info") continue;
    if (words[0] == "end_header") {
      if (!header.encoding) input.failHere("the PLY header has no format line");
      return header;
    }
    if (words[0] == "format" && words.size() >= 2) {
      header.encoding = plyEncodingNamed(input, words[1]);
    } else if (words[0] == "element" && words.size() == 3) {
      header.elements.push_back({std::string(words[1]), parseCount(input, words[2]), {}});
    } else if (words[0] == "property" && words.size() >= 3 && !header.elements.empty()) {
      header.elements.back().properties.push_back(plyPropertyOf(input, words));
    } else {
      input.failHere(fmt::format("{} is not a line of a PLY header", inQuotes(*line)));
    }
  }
  input.fail("the PLY header has no end_header; the file may be truncated");
}

NumberReader openPlyElement(InputStream& input, Encoding encoding, const PlyElement& element) {
  std::size_t leastBytes = 0;
  for (const PlyProperty& property : element.properties) {
    leastBytes += leastBytesOf(property.lengthType.value_or(property.type), encoding);
  }
  return {input, encoding, element.name == "vertex" ? element.name : inQuotes(element.name),
          element.count, leastBytes};
}

// Of a list, returns the length.
double readPlyProperty(NumberReader& numbers, const PlyProperty& property) {
  if (!property.lengthType) return numbers.read(property.type);
  const double length = numbers.read(*property.lengthType);
  if (!(length >= 0 && length <= 1e9 && length == std::floor(length))) {
    numbers.failItem(fmt::format("has a list of length {}", length));
  }
  for (int k = 0; k < static_cast<int>(length); ++k) numbers.read(property.type);
  return length;
}

// Marks the properties that are wanted. If they are unclear, reads the first rows from `numbers`
// for the error.
void markPlyColumns(const InputStream& input, NumberReader& numbers, const ColumnChoice& choice,
                    std::vector<PlyProperty>& properties) {
  ColumnPreview table;
  for (const PlyProperty& property : properties) table.names.push_back(property.name);
  try {
    const auto [axes, extra] = findColumns(input, table, choice);
    if (extra) {
      PlyProperty& property = properties[*extra];
      if (property.lengthType)
        input.fail(inQuotes(property.name) + " is a list, not one number a point");
      property.isExtra = true;
    }
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      PlyProperty& property = properties[axes[axis]];
      if (property.lengthType) askForColumns(input, table, inQuotes(property.name) + " is a list");
      property.axis = axis;
    }
  } catch (UnclearColumns& error) {
    while (error.firstRows.size() < UnclearColumns::kMaxRows && numbers.next()) {
      Cells& row = error.firstRows.emplace_back();
      for (const PlyProperty& property : properties) {
        row.push_back(fmt::format("{:.9g}", readPlyProperty(numbers, property)));
      }
    }
    throw;
  }
}

RawCloud readPlyVertices(NumberReader& numbers, const PlyElement& vertices) {
  RawCloud cloud;
  cloud.points.reserve(vertices.count);
  while (numbers.next()) {
    RawPoint& point = cloud.points.emplace_back();
    for (const PlyProperty& property : vertices.properties) {
      if (property.axis) {
        point[*property.axis] = numbers.readCoordinate(property.type);
      } else if (property.isExtra) {
        cloud.extras.push_back(numbers.read(property.type));
      } else {
        readPlyProperty(numbers, property);
      }
    }
  }
  numbers.checkByteOrder();
  return cloud;
}

}  // namespace

RawCloud readPlyPoints(InputStream& input, const ColumnChoice& choice) {
  PlyHeader header = readPlyHeader(input);
  const auto vertices = std::ranges::find(header.elements, "vertex", &PlyElement::name);
  if (vertices == header.elements.end() || vertices->properties.size() < 2) {
    input.fail("the PLY header has no element vertex with the properties x and y");
  }
  checkPointCount(input, vertices->count);

  // The other elements are read too, since a wrong vertex count only shows in what follows.
  RawCloud cloud;
  for (PlyElement& element : header.elements) {
    NumberReader numbers = openPlyElement(input, *header.encoding, element);
    if (&element == &*vertices) {
      markPlyColumns(input, numbers, choice, element.properties);
      cloud = readPlyVertices(numbers, element);
      continue;
    }
    while (numbers.next()) {
      for (const PlyProperty& property : element.properties) readPlyProperty(numbers, property);
    }
  }
  constexpr std::size_t kLineEnding = 2;
  if (header.encoding == Encoding::kText ? parseNumber(input.word()).has_value()
                                         : input.peek(kLineEnding + 1).size() > kLineEnding) {
    input.fail("the file holds more numbers than its PLY header declares");
  }
  return cloud;
}

}  // namespace sphlab
