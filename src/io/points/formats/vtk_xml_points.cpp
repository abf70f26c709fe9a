// The Points of all pieces of an XML VTK file: vtu, vtp or vts.
#include <fmt/format.h>

#include <cmath>
#include <deque>
#include <utility>

#include "core/text.h"
#include "io/points/formats/vtk_xml_bytes.h"
#include "io/points/formats/xml_reader.h"
#include "io/points/point_formats.h"
#include "io/points/text/text_rows.h"

namespace sphlab {
namespace {

struct VtkPiece {
  std::uint64_t count = 0;
  RawCloud cloud = {};
};

// An array that is wanted: a piece's points, or its extra column.
struct VtkArray {
  VtkPiece* piece;
  bool isPoints;
  std::string name;  // For messages.
  NumberType type;
  std::size_t components;
  std::uint64_t offset = 0;  // Into the appended data.
};

std::uint64_t pointCountOf(const InputStream& input, const XmlElement& piece) {
  const Cells extent = cellsOf(piece.attribute("Extent"), ' ');
  if (extent.size() != 6) return parseCount(input, piece.attribute("NumberOfPoints"));
  double count = 1;
  for (std::size_t k = 0; k < extent.size(); k += 2) {
    const double length =
        parseNumber(extent[k + 1]).value_or(NAN) - parseNumber(extent[k]).value_or(NAN) + 1;
    count *= std::max(length, 0.0);
  }
  return parseCount(input, fmt::to_string(count));
}

VtkStorage storageOf(const InputStream& input, const XmlElement& root) {
  const std::string order = root.attribute("byte_order", "LittleEndian");
  if (order != "LittleEndian" && order != "BigEndian")
    input.fail(
        fmt::format("byte_order must be LittleEndian or BigEndian, not {}", inQuotes(order)));
  return {order == "BigEndian" ? Encoding::kBigEndian : Encoding::kLittleEndian,
          {NumberType::Kind::kUnsigned,
           numberTypeNamed(input, root.attribute("header_type", "UInt32")).bytes},
          root.attribute("compressor")};
}

void requireListedPoints(const InputStream& input, const std::string& type) {
  if (type == "UnstructuredGrid" || type == "PolyData" || type == "StructuredGrid") return;
  const bool isGrid = type.ends_with("ImageData") || type.ends_with("RectilinearGrid");
  input.fail(fmt::format(
      "the XML VTK type is {}, which sphlab does not read; {}", inQuotes(type),
      isGrid ? "convert it to vtu, as ParaView's Append Datasets does"
             : "open a vtu or vtp file that it lists, or merge them into one, as ParaView does"));
}

void readVtkNumbers(InputStream& values, Encoding encoding, const VtkArray& array) {
  auto& [count, cloud] = *array.piece;
  NumberReader numbers(values, encoding, array.isPoints ? "point" : array.name + " value", count,
                       array.components * leastBytesOf(array.type, encoding));
  if (array.isPoints) {
    cloud.points.reserve(count);
    while (numbers.next()) cloud.points.push_back(numbers.readPoint(array.type, array.components));
  } else {
    cloud.extras = numbers.readAll(array.type);
  }
  if (!(encoding == Encoding::kText ? values.word() : values.peek(1)).empty()) {
    values.fail(fmt::format("{} holds more than the {} that the header promises", array.name,
                            counted(count, "point")));
  }
}

class VtkXmlReader {
 public:
  VtkXmlReader(InputStream& input, const ColumnChoice& choice)
      : input_(input),
        choice_(choice),
        xml_(input, "AppendedData"),
        root_(xml_.nextChild({}).value_or(XmlElement())),
        storage_(storageOf(input, root_)) {}

  RawCloud read() {
    if (root_.name != "VTKFile")
      input_.fail("the XML does not start with VTKFile; convert it to vtu or CSV");
    const std::string type = root_.attribute("type");
    requireListedPoints(input_, type);
    while (const std::optional<XmlElement> section = xml_.nextChild(root_)) {
      if (section->name == "AppendedData") readAppended(*section);
      if (section->name != type) continue;
      while (const std::optional<XmlElement> piece = xml_.nextChild(*section)) {
        if (piece->name == "Piece") readPiece(*piece);
      }
    }
    xml_.nextChild({});  // Refuses anything after the root.
    if (!appended_.empty())
      input_.fail("the file has no AppendedData, though its arrays refer to it");
    if (pieces_.empty()) input_.fail(fmt::format("the file has no {} with a Piece", type));
    return joinPieces();
  }

 private:
  void readPiece(const XmlElement& element) {
    VtkPiece& piece = pieces_.emplace_back(VtkPiece{pointCountOf(input_, element)});
    checkPointCount(input_, total_ += piece.count);
    if (piece.count == 0) return;
    bool hasPoints = false;
    ExtraArrayFinder finder(choice_);
    while (const std::optional<XmlElement> group = xml_.nextChild(element)) {
      if (group->name != "Points" && group->name != "PointData") continue;
      while (const std::optional<XmlElement> array = xml_.nextChild(*group)) {
        if (array->name != "DataArray") continue;
        const std::uint64_t components =
            parseCount(input_, array->attribute("NumberOfComponents", "1"));
        if (group->name == "PointData") {
          if (components == 1 && finder.wants(array->attribute("Name")))
            readArray(*array, piece, 1);
        } else if (std::exchange(hasPoints, true)) {
          note_ = "the file has several time steps; read the first";
        } else if (components == 2 || components == 3) {
          readArray(*array, piece, components);
        } else {
          input_.fail(fmt::format("the Points must have NumberOfComponents 3, not {}", components));
        }
      }
    }
    if (!hasPoints)
      input_.fail(
          fmt::format("a Piece promises {} but has no Points", counted(piece.count, "point")));
    finder.requireFound(input_);
  }

  void readArray(const XmlElement& element, VtkPiece& piece, std::size_t components) {
    const bool isPoints = components > 1;
    VtkArray array{&piece, isPoints, inQuotes(isPoints ? "Points" : element.attribute("Name")),
                   numberTypeNamed(input_, element.attribute("type")), components};
    const std::string format = element.attribute("format", "ascii");
    if (format == "appended") {
      array.offset = parseCount(input_, element.attribute("offset"));
      return appended_.push_back(std::move(array));
    }
    InputStream text = xml_.textOf(element);
    if (format == "ascii") return readVtkNumbers(text, Encoding::kText, array);
    if (format == "binary") return readBinary(text, array);
    input_.fail(fmt::format("an array's format must be ascii, binary or appended, not {}",
                            inQuotes(format)));
  }

  void readBinary(InputStream& stored, const VtkArray& array) const {
    InputStream bytes = openVtkBytes(
        stored, storage_, array.piece->count * array.components * array.type.bytes, array.name);
    readVtkNumbers(bytes, storage_.byteOrder, array);
  }

  void readAppended(const XmlElement& element) {
    const std::string encoding = element.attribute("encoding", "base64");
    if (encoding != "base64" && encoding != "raw")
      input_.fail(fmt::format("the encoding must be base64 or raw, not {}", inQuotes(encoding)));
    storage_.isBase64 = encoding == "base64";
    while (!input_.peek(1).empty() && trimmed(input_.peek(1)).empty()) input_.take(1);
    if (!appended_.empty() && input_.take(1) != "_")
      input_.fail("the AppendedData does not start with _; the file is damaged or truncated");

    const std::uint64_t start = input_.position();
    std::ranges::sort(appended_, {}, &VtkArray::offset);
    for (const VtkArray& array : std::exchange(appended_, {})) {
      if (start + array.offset < input_.position())
        input_.fail(
            fmt::format("the offset of {} lies in another array; the file is damaged", array.name));
      input_.skip(start + array.offset - input_.position());
      readBinary(input_, array);
    }
    if (input_.skipToLast(1024).find("</VTKFile>") == std::string_view::npos)
      input_.fail("the file does not end with </VTKFile>; it is truncated");
  }

  RawCloud joinPieces() {
    RawCloud all = std::move(pieces_.front().cloud);
    all.points.reserve(total_);
    for (pieces_.pop_front(); !pieces_.empty(); pieces_.pop_front()) {
      const RawCloud& part = pieces_.front().cloud;
      all.points.insert(all.points.end(), part.points.begin(), part.points.end());
      all.extras.insert(all.extras.end(), part.extras.begin(), part.extras.end());
    }
    all.note = note_;
    keepChosenAxes(input_, choice_, all);
    return all;
  }

  InputStream& input_;
  const ColumnChoice& choice_;
  XmlReader xml_;
  XmlElement root_;
  VtkStorage storage_;
  std::deque<VtkPiece> pieces_;
  std::uint64_t total_ = 0;
  std::vector<VtkArray> appended_;  // Not yet read.
  std::string note_;
};

}  // namespace

RawCloud readVtkXmlPoints(InputStream& input, const ColumnChoice& choice) {
  return VtkXmlReader(input, choice).read();
}

}  // namespace sphlab
