#include <fmt/format.h>

#include "support/bytes.h"
#include "support/point_files.h"

namespace sphlab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string base64Of(const std::string& bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    unsigned bits = 0;
    for (std::size_t k = 0; k < 3; ++k)
      bits = bits << 8U | (k < count ? static_cast<unsigned char>(bytes[at + k]) : 0U);
    for (std::size_t k = 0; k < 4; ++k)
      text += k <= count ? kDigits[bits >> (18 - 6 * k) & 63U] : '=';
  }
  return text;
}

// One way to store the arrays.
struct VtuStyle {
  enum Place { kInline, kInlineWithHeaderApart, kAppendedBase64, kAppendedRaw };
  Place place = kAppendedRaw;
  std::endian order = std::endian::little;
  bool hasWideHeader = false;
  std::size_t blockSize = 0;  // 0 without zlib.

  std::string sizeOf(std::size_t size) const {
    return hasWideHeader ? binary(order, std::uint64_t{size})
                         : binary(order, static_cast<std::uint32_t>(size));
  }

  std::string stored(const std::string& bytes) const {
    std::string header = sizeOf(bytes.size());
    std::string body = blockSize == 0 ? bytes : "";
    if (blockSize > 0) {
      header = sizeOf((bytes.size() + blockSize - 1) / blockSize) + sizeOf(blockSize) +
               sizeOf(bytes.size() % blockSize);
      for (std::size_t at = 0; at < bytes.size(); at += blockSize) {
        const std::string block = deflated(bytes.substr(at, blockSize));
        header += sizeOf(block.size());
        body += block;
      }
    }
    if (place == kAppendedRaw) return header + body;
    return place == kInline ? base64Of(header + body) : base64Of(header) + base64Of(body);
  }

  // The two points, with a radius for each.
  std::string file(const std::string& count = "2") const {
    std::string appended;
    const auto array = [&](const char* attributes, const std::string& bytes) {
      if (place < kAppendedBase64)
        return fmt::format("<DataArray {} format='binary'>\n {}\n</DataArray>", attributes,
                           stored(bytes));
      const std::size_t offset = appended.size();
      appended += stored(bytes);
      return fmt::format("<DataArray {} format='appended' offset='{}  '/>", attributes, offset);
    };
    const std::string radii = array("type='Float32' Name='r'", binary(order, 0.25F, 0.5F));
    const std::string types = array("type='UInt8' Name='types'", "<&");
    const std::string points = array("type='Float64' NumberOfComponents='3'",
                                     binary(order, 1.5, -2.0, 3.0, 0.0, 4.25, -6.0));
    if (!appended.empty()) {
      appended = fmt::format("<AppendedData encoding='{}'>\n _{}\n</AppendedData>",
                             place == kAppendedRaw ? "raw" : "base64", appended);
    }
    return fmt::format(
        "<?xml version='1.0'?>\n<VTKFile type='UnstructuredGrid' "
        "byte_order='{}'{}{}><UnstructuredGrid>"
        "<Piece "
        "NumberOfPoints='{}'><Points>{}</Points><Cells>{}</Cells><PointData>{}</PointData></Piece>"
        "</UnstructuredGrid>{}</VTKFile>",
        order == std::endian::big ? "BigEndian" : "LittleEndian",
        hasWideHeader ? " header_type='UInt64'" : "",
        blockSize > 0 ? " compressor='vtkZLibDataCompressor'" : "", count, points, types, radii,
        appended);
  }
};

std::string vtpPiece(const std::string& count, const std::string& numbers,
                     const std::string& more = "") {
  return "<Piece NumberOfPoints='" + count + "'>" + more +
         "<Points><DataArray type='Float32' NumberOfComponents='3' format='ascii'>" + numbers +
         "</DataArray></Points></Piece>";
}

std::string vtp(const std::string& pieces) {
  return "<VTKFile type='PolyData'><PolyData>" + pieces + "</PolyData></VTKFile>";
}

std::string withReplaced(std::string text, std::string_view old, std::string_view replacement) {
  return text.replace(text.rfind(old), old.size(), replacement);
}

using VtkXmlPoints = PointFormatTest;

TEST_F(VtkXmlPoints, AreTheSameHoweverTheyAreStored) {
  for (const auto place : {VtuStyle::kInline, VtuStyle::kInlineWithHeaderApart,
                           VtuStyle::kAppendedBase64, VtuStyle::kAppendedRaw}) {
    for (const std::endian order : {std::endian::little, std::endian::big}) {
      for (const bool isWide : {false, true}) {
        for (const std::size_t blockSize : {0, 7, 16, 32768}) {
          const std::string contents = VtuStyle{place, order, isWide, blockSize}.file();
          const PointFile file = read(contents, "points", "r");
          EXPECT_THAT(file.points, areTheTwoPoints()) << contents;
          EXPECT_THAT(file.extras, ElementsAre(0.25, 0.5)) << contents;
        }
      }
    }
  }
}

TEST_F(VtkXmlPoints, PiecesAreJoinedAndOtherMarkupIsPassedOver) {
  const auto data = [](const std::string& radius) {
    return "<CellData><DataArray type='Int8' Name='r'>7</DataArray></CellData><PointData>"
           "<DataArray type='Int8' Name='v' NumberOfComponents='2'>7 7</DataArray>"
           "<DataArray type='Int8' Name='R'>7</DataArray><DataArray type='Int8' Name='r'>" +
           radius + "</DataArray></PointData>";
  };
  const std::string contents = vtp(
      vtpPiece(
          "1",
          "1.5 <!-- <AppendedData> 9 --> -2 3 <InformationKey><Value>9</Value></InformationKey>",
          data("1")) +
      "<Piece NumberOfPoints='0'/>" + vtpPiece("1", "0\r\n4.25 <![CDATA[-6]]>", data("2")));
  for (const char* column : {"r", "5"}) {
    const PointFile file = read(contents, "points", column);
    EXPECT_THAT(file.points, areTheTwoPoints());
    EXPECT_THAT(file.extras, ElementsAre(1, 2));
  }
  EXPECT_THAT(inputErrorOf([&] { read(contents, "points", "h"); }), HasSubstr("4 'R', 5 'r'"));
}

TEST_F(VtkXmlPoints, AStructuredGridCountsByItsExtent) {
  EXPECT_THAT(
      read(
          "<VTKFile type='StructuredGrid'><StructuredGrid><Piece Extent='-1 0 3 3 0 0'><Points>"
          "<DataArray type='Float32' NumberOfComponents='3'>1.5 -2 3 0 4.25 -6</DataArray></Points>"
          "</Piece></StructuredGrid></VTKFile>")
          .points,
      areTheTwoPoints());
}

TEST_F(VtkXmlPoints, AppendedDataIsFoundWhereverAChunkEnds) {
  const std::string contents = VtuStyle().file();
  const std::size_t tag = contents.find("<AppendedData");
  for (std::size_t before = 0; before < 40; ++before) {
    const std::string comment = "<!--" + std::string((1 << 16) - tag - before - 7, 'x') + "-->";
    EXPECT_THAT(read(std::string(contents).insert(tag, comment)).points, areTheTwoPoints());
  }
}

TEST_F(VtkXmlPoints, LongTextStaysWhole) {
  const PointFile file = read(vtp(vtpPiece("400000", repeated("1.25 -20 300\n", 400000))));
  EXPECT_EQ(std::ranges::count(file.points, file.points.at(0)), 400000);
}

TEST_F(VtkXmlPoints, CutShortAnywhereAreRefused) {
  expectRefusedIfCutAnywhere(VtuStyle().file(), "cut.vtu");
  expectRefusedIfCutAnywhere(VtuStyle{.place = VtuStyle::kInline, .blockSize = 16}.file(),
                             "cut.vtu");
}

TEST_F(VtkXmlPoints, DamageIsNamed) {
  const std::string packed = VtuStyle{.blockSize = 100}.file();
  std::string flipped = packed;
  flipped[packed.rfind("\n</AppendedData>") - 1] ^= 1;
  const std::string lying =
      withReplaced(VtuStyle().file("40000000"), binary(std::endian::little, 48),
                   binary(std::endian::little, 960'000'000));
  const std::string lyingPacked = withReplaced(VtuStyle{.blockSize = 100}.file("40000000"),
                                               binary(std::endian::little, 100, 48),
                                               binary(std::endian::little, 960'000'000, 0));
  expectRefused({
      {VtuStyle().file("3"), "promises 72 bytes for 'Points', but its header says 48"},
      {VtuStyle{.blockSize = 16}.file("1"), "promises 24 bytes"},
      {VtuStyle().file("50000001"), "limit of 50,000,000"},
      {lying, "truncated"},
      {lyingPacked, "more than its zlib data can hold"},
      {flipped, "zlib data is damaged"},
      {withReplaced(packed, "ZLib", "LZ4"), "vtkLZ4DataCompressor"},
      {withReplaced(VtuStyle{.place = VtuStyle::kInline}.file(),
                    "NumberOfComponents='3' format='binary'>",
                    "NumberOfComponents='3' format='binary'>!"),
       "base64"},
      {vtp(vtpPiece("40000000", "1 2 3")), "truncated"},
      {vtp(vtpPiece("2", "1 2 3")), "point 2 of 2 is missing"},
      {vtp(vtpPiece("1", "1 2 3 4 5 6")), "holds more than the 1 point"},
      {vtp(vtpPiece("1", "1 nan 3")), "NaN"},
      {vtp("<Piece NumberOfPoints='1'/>"), "no Points"},
      {vtp("<Piece></Peace>"), "line 1: the XML is damaged"},
      {vtp(repeated("<a>", 200)), "nested"},
      {vtp("<!--" + std::string(2'000'000, ' ')), "never ends"},
      {"<!DOCTYPE a [<!ENTITY b 'c'>]>" + vtp(""), "entities"},
      {"<VTKFile type='ImageData'/>", "convert it to vtu"},
      {"<VTKFile type='PUnstructuredGrid'/>", "merge them"},
  });
}

}  // namespace
}  // namespace sphlab::test
