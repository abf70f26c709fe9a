// Assimp reads PLY too, but rounds doubles to floats, which loses survey coordinates.
#include "io/ply_points.h"

#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "core/text.h"
#include "io/delimited_text.h"
#include "io/number_reader.h"

namespace sphlab {
namespace {

struct PlyProperty {
  NumberType type;
  std::optional<NumberType> lengthType;  // Set for a list.
  std::optional<std::size_t> axis;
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
    return {numberTypeNamed(input, words[3]), numberTypeNamed(input, words[2]), std::nullopt};
  }
  PlyProperty property{numberTypeNamed(input, words[1]), std::nullopt, std::nullopt};
  if (const std::size_t axis = std::string_view("xyz").find(words[2]);
      words[2].size() == 1 && axis < 3) {
    property.axis = axis;
  }
  return property;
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

// Keeps the coordinates if there is somewhere to put them.
void readPlyElement(InputStream& input, Encoding encoding, const PlyElement& element,
                    RawPoints* points) {
  std::size_t leastBytes = 0;
  for (const PlyProperty& property : element.properties) {
    leastBytes += leastBytesOf(property.lengthType.value_or(property.type), encoding);
  }
  NumberReader numbers(input, encoding, points != nullptr ? "vertex" : inQuotes(element.name),
                       element.count, leastBytes);
  while (numbers.next()) {
    std::array<double, 3> point{};
    for (const PlyProperty& property : element.properties) {
      if (property.axis && points != nullptr) {
        point[*property.axis] = numbers.readFinite(property.type);
        continue;
      }
      const double length = property.lengthType ? numbers.read(*property.lengthType) : 1;
      if (!(length >= 0 && length <= 1e9 && length == std::floor(length))) {
        numbers.failItem(fmt::format("has a list of length {}", length));
      }
      for (int k = 0; k < static_cast<int>(length); ++k) numbers.read(property.type);
    }
    if (points != nullptr) points->push_back(point);
  }
}

}  // namespace

RawPoints readPlyPoints(InputStream& input) {
  const PlyHeader header = readPlyHeader(input);
  const auto vertices = std::ranges::find(header.elements, "vertex", &PlyElement::name);
  const auto hasAxis = [&](std::size_t axis) {
    return std::ranges::any_of(vertices->properties, [&](const auto& p) { return p.axis == axis; });
  };
  if (vertices == header.elements.end() || !hasAxis(0) || !hasAxis(1)) {
    input.fail("the PLY header has no element vertex with the properties x and y");
  }
  checkPointCount(input, vertices->count);

  // The other elements are read too: if the counts are wrong, they are where it shows.
  RawPoints points;
  for (const PlyElement& element : header.elements) {
    readPlyElement(input, *header.encoding, element, &element == &*vertices ? &points : nullptr);
  }
  constexpr std::size_t kLineEnding = 2;
  if (header.encoding == Encoding::kText ? parseNumber(input.word()).has_value()
                                         : input.peek(kLineEnding + 1).size() > kLineEnding) {
    input.fail("the file holds more numbers than its PLY header declares");
  }
  return points;
}

}  // namespace sphlab
