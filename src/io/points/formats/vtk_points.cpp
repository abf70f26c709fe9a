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

void skipVtkLines(InputStream& input, std::uint64_t count) {
  while (count > 0 && input.line()) --count;
}

// As text, a string is a line. In binary, the top two bits of its length say how long the length
// is.
void skipVtkStrings(InputStream& input, Encoding encoding, std::uint64_t count) {
  input.line();
  if (encoding == Encoding::kText) return skipVtkLines(input, count);
  for (; count > 0 && !input.peek(1).empty(); --count) {
    const auto first = static_cast<unsigned char>(input.take(1).front());
    std::size_t length = first & 0x3FU;
    for (const char byte : input.take((8U >> (first >> 6U)) - 1))
      length = length << 8U | static_cast<unsigned char>(byte);
    input.take(std::min(length, InputStream::kLongestLine));
  }
}

// The next word past any block of METADATA, which is about an array of so many components. An empty
// line ends the block, but may also be a component's name.
std::string nextVtkWord(InputStream& input, std::uint64_t components) {
  std::string word(input.word());
  while (lowercase(word) == "metadata") {
    input.line();
    for (std::string_view line; !(line = trimmed(input.line().value_or(""))).empty();) {
      if (lowercase(line) == "component_names") skipVtkLines(input, components);
    }
    word = input.word();
  }
  return word;
}

// Walks through the sections besides POINTS, and keeps the extra column if it is among them.
class VtkSections {
 public:
  VtkSections(InputStream& input, Encoding encoding, const ColumnChoice& choice)
      : input_(input), encoding_(encoding), finder_(choice) {}

  std::string nextWord() { return nextVtkWord(input_, components_); }

  // After the word FIELD. Before the points, a field holds such things as the time.
  void readField() {
    input_.word();
    for (std::uint64_t arrays = nextCount(); arrays > 0; --arrays) {
      const std::string name = nextWord();
      if (lowercase(name) == "null_array") continue;
      const std::uint64_t components = nextCount();
      const std::uint64_t tuples = nextCount();
      readArray(name, std::string(input_.word()), tuples, components);
    }
  }

  // All that follows the points, starting with `keyword`.
  std::vector<double> findExtras(std::string keyword, std::uint64_t points) {
    for (; !keyword.empty(); keyword = lowercase(nextWord())) {
      if (keyword == "point_data" || keyword == "cell_data") {
        items_ = nextCount();
        isPointData_ = keyword == "point_data";
        if (isPointData_ && items_ != points)
          input_.fail("POINT_DATA and POINTS have different counts");
      } else if (keyword == "field") {
        readField();
      } else if (keyword == "cell_types") {
        readArray(keyword, "int", nextCount(), 1);
      } else if (keyword == "cells" || keyword == "vertices" || keyword == "lines" ||
                 keyword == "polygons" || keyword == "triangle_strips") {
        skipCells();
      } else {
        readAttribute(keyword);
      }
    }
    finder_.requireFound(input_);
    return std::move(extras_);
  }

 private:
  std::uint64_t nextCount() { return parseCount(input_, input_.word()); }

  // Whether the next line starts with the word, which is then taken.
  bool takesWordOnNextLine(std::string_view word) {
    const std::string ahead = lowercase(input_.peek(256));
    if (!trimmed(ahead).starts_with(word)) return false;
    input_.word();
    return true;
  }

  // From version 5.1 on they are two arrays.
  void skipCells() {
    const std::uint64_t offsets = nextCount();
    const std::uint64_t size = nextCount();
    if (!takesWordOnNextLine("offsets")) return readArray("cells", "int", size, 1);
    readArray("offsets", std::string(input_.word()), offsets, 1);
    nextWord();
    readArray("connectivity", std::string(input_.word()), size, 1);
  }

  void readAttribute(const std::string& keyword) {
    const std::string name(input_.word());
    const char* const colorType = encoding_ == Encoding::kText ? "float" : "unsigned_char";
    if (keyword == "lookup_table") return readArray(name, colorType, nextCount(), 4);
    if (keyword == "color_scalars") return readArray(name, colorType, items_, nextCount());
    std::uint64_t components =
        keyword == "texture_coordinates" ? nextCount() : componentsOf(keyword);
    const std::string type(input_.word());
    if (keyword == "scalars") {
      if (const std::string_view ahead = input_.peek(64);
          !trimmed(ahead.substr(0, ahead.find('\n'))).empty())
        components = nextCount();
      if (takesWordOnNextLine("lookup_table")) input_.word();
    }
    readArray(name, type, items_, components);
  }

  std::uint64_t componentsOf(const std::string& keyword) const {
    if (keyword == "scalars" || keyword.ends_with("_ids") || keyword == "edge_flags") return 1;
    if (keyword == "vectors" || keyword == "normals") return 3;
    if (keyword == "tensors6") return 6;
    if (keyword == "tensors") return 9;
    input_.fail(
        fmt::format("{} is no section of a VTK file; a count is wrong, or the file is damaged",
                    inQuotes(keyword)));
  }

  void readArray(const std::string& name, const std::string& typeName, std::uint64_t tuples,
                 std::uint64_t components) {
    components_ = components;
    const std::string kind = lowercase(typeName);
    if (kind == "string") return skipVtkStrings(input_, encoding_, tuples * components);
    // In binary, bits are packed eight to a byte.
    const bool isPacked = kind == "bit" && encoding_ != Encoding::kText;
    const std::uint64_t count = isPacked ? (tuples * components + 7) / 8 : tuples * components;
    auto [type, numbers] =
        openVtkArray(input_, encoding_, kind == "bit" ? "char" : kind, inQuotes(name), count, 1);
    if (isPointData_ && kind != "bit" && components == 1 && tuples == items_ &&
        finder_.wants(name)) {
      extras_ = numbers.readAll(type);
    } else {
      while (numbers.next()) numbers.read(type);
    }
  }

  InputStream& input_;
  Encoding encoding_;
  ExtraArrayFinder finder_;
  std::vector<double> extras_;
  std::uint64_t components_ = 0;  // Of the last array.
  bool isPointData_ = false;
  std::uint64_t items_ = 0;  // The points or cells that attributes are now for.
};

}  // namespace

RawCloud readVtkPoints(InputStream& input, const ColumnChoice& choice) {
  input.line();
  input.line();  // The title.
  const std::string encodingName = lowercase(input.word());
  if (encodingName != "ascii" && encodingName != "binary") {
    input.failAt(3, fmt::format("expected ASCII or BINARY, not {}", inQuotes(encodingName)));
  }
  const Encoding encoding = encodingName == "ascii" ? Encoding::kText : Encoding::kBigEndian;

  VtkSections sections(input, encoding, choice);
  for (std::string keyword; (keyword = lowercase(sections.nextWord())) != "points";) {
    if (keyword == "field") {
      sections.readField();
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
  cloud.points.reserve(count);
  while (numbers.next()) cloud.points.push_back(numbers.readPoint(type));
  numbers.checkByteOrder();
  // Had the count been wrong, we would now be in the middle of some numbers.
  const std::string after = lowercase(nextVtkWord(input, 3));
  if (after.find_first_not_of("abcdefghijklmnopqrstuvwxyz_#") != std::string::npos) {
    input.fail(
        fmt::format("the {} points that the header promises do not end where the next section "
                    "starts; the count is wrong, or the file is damaged",
                    withThousands(count)));
  }
  if (!choice.extra.empty()) cloud.extras = sections.findExtras(after, count);
  keepChosenAxes(input, choice, cloud);
  return cloud;
}

}  // namespace sphlab
