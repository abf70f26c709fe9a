#include "io/points/point_formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.h"

namespace sphlab {
namespace {

// What a format is recognized by. The extension counts only where the contents have no mark.
struct FileStart {
  std::string exact;
  std::string bytes;  // In lower case, as the extension is.
  std::string extension;
  std::uint64_t fileSize;

  bool begins(std::string_view mark) const { return trimmed(bytes).starts_with(mark); }
  bool has(std::string_view mark) const { return bytes.find(mark) != std::string::npos; }
  bool hasLine(const std::string& start) const { return begins(start) || has('\n' + start); }
  bool isBinary() const { return bytes.find('\0') != std::string::npos; }
  std::string_view firstLine() const {
    return trimmed(std::string_view(bytes).substr(0, bytes.find_first_of("\r\n")));
  }
};

struct PointFormat {
  std::string_view name;
  bool (*matches)(const FileStart&);
  RawCloud (*read)(InputStream&, const ColumnChoice& choice);  // Null if not read.
  std::string_view advice = {};  // What to do with a file that is not read.
};

bool startsAsTextStl(const FileStart& s) {
  return !s.isBinary() && s.begins("solid") &&
         (s.extension == ".stl" || s.has("outer loop") || s.hasLine("endsolid"));
}

// Binary, or text whose first key is this one.
bool startsAsHoudiniJson(const FileStart& s) {
  return s.begins("\x7fnsj") ||
         s.begins(
             "\x7f"
             "bjs") ||
         (s.begins("[") && s.has("\"fileversion\""));
}

bool startsAsOtherArchive(const FileStart& s) {
  constexpr std::array kMarks{
      "\xFD"
      "7zXZ",
      "\x28\xB5\x2F\xFD", "7z\xBC\xAF"};
  return std::ranges::any_of(kMarks, [&](const char* mark) { return s.exact.starts_with(mark); }) ||
         (s.exact.starts_with("BZh") && s.exact.find("1AY&SY") == 4);
}

// The first that matches is taken. A file that matches none is a table of text.
constexpr auto kPointFormats = std::to_array<PointFormat>({
    {"gzip", [](const FileStart& s) { return s.exact.starts_with(kGzipMark); }, readGzipPoints},
    {"NumPy", [](const FileStart& s) { return s.exact.starts_with("\x93NUMPY"); }, readNpyPoints},
    {"bgeo", [](const FileStart& s) { return s.exact.starts_with("BgeoV"); }, readBgeoPoints},
    // Its title may be anything, so it comes before the formats that start with text.
    {"binary STL",
     [](const FileStart& s) { return s.isBinary() && fitsBinaryStl(s.exact, s.fileSize); },
     readBinaryStlPoints},
    {"tar", [](const FileStart& s) { return s.isBinary() && s.exact.find("ustar") == 257; },
     nullptr, "unpack it, and open a file from it"},
    {"XML VTK",
     [](const FileStart& s) {
       return s.begins("<") && (s.has("<vtkfile") || s.extension.starts_with(".vt"));
     },
     readVtkXmlPoints},
    {"PLY", [](const FileStart& s) { return s.firstLine() == "ply"; }, readPlyPoints},
    {"legacy VTK", [](const FileStart& s) { return s.begins("# vtk datafile"); }, readVtkPoints},
    {"OFF", [](const FileStart& s) { return startsAsOff(s.bytes); }, readOffPoints},
    {"molecular XYZ",
     [](const FileStart& s) { return s.extension != ".pts" && startsAsMolecule(s.bytes); },
     readMoleculePoints},
    {"OBJ",
     [](const FileStart& s) {
       return !s.isBinary() && startsAsObj(s.exact, s.extension == ".obj");
     },
     readObjPoints},
    {"STL", startsAsTextStl, readTextStlPoints},
    {"PCD", [](const FileStart& s) { return s.hasLine("fields ") && s.hasLine("data "); }, nullptr,
     "convert it to PLY, as pcl_pcd2ply does"},
    {"LAS or LAZ", [](const FileStart& s) { return s.begins("lasf"); }, nullptr,
     "convert it to PLY or CSV, as PDAL and CloudCompare do"},
    {"E57", [](const FileStart& s) { return s.begins("astm-e57"); }, nullptr,
     "convert it to PLY or CSV, as CloudCompare does"},
    {"PTX", [](const FileStart& s) { return s.extension == ".ptx"; }, nullptr,
     "convert it to PLY or CSV, as CloudCompare does"},
    {"LAMMPS dump", [](const FileStart& s) { return s.begins("item: "); }, nullptr,
     "convert it to XYZ, as OVITO does, or write it with the dump style xyz"},
    {"LAMMPS data", [](const FileStart& s) { return s.has(" xlo xhi"); }, nullptr,
     "convert it to XYZ, as OVITO does"},
    {"PDB or GRO",
     [](const FileStart& s) { return s.extension == ".pdb" || s.extension == ".gro"; }, nullptr,
     "convert it to XYZ, as Open Babel does"},
    {"HDF5", [](const FileStart& s) { return s.begins("\x89hdf"); }, nullptr,
     "save the positions as npy or CSV, as h5py and NumPy can"},
    {"Houdini's JSON geo or bgeo", startsAsHoudiniJson, nullptr,
     "save it from Houdini as bhclassic or PLY"},
    {"Houdini's compressed bgeo.sc",
     [](const FileStart& s) { return s.begins("scf1") && s.isBinary(); }, nullptr,
     "save it from Houdini as bhclassic or PLY"},
    {"Houdini's classic geo", [](const FileStart& s) { return s.begins("pgeometry"); }, nullptr,
     "convert it to bgeo, as Partio's partconvert does"},
    {"glTF or FBX",
     [](const FileStart& s) {
       return s.isBinary() && (s.begins("gltf") || s.begins("kaydara fbx"));
     },
     nullptr, "convert it to PLY or OBJ, as Blender does"},
    {"xz, bzip2, zstd or 7z", startsAsOtherArchive, nullptr,
     "unpack it; only gzip is read as it is"},
    {"ZIP, such as a spreadsheet or npz", [](const FileStart& s) { return s.begins("pk\x03\x04"); },
     nullptr, "unpack it, or save it as CSV or npy"},
    {"UTF-16", [](const FileStart& s) { return s.begins("\xff\xfe") || s.begins("\xfe\xff"); },
     nullptr, "save it as UTF-8"},
    // With a size that its header does not explain, which the reader says.
    {"binary STL",
     [](const FileStart& s) {
       return s.isBinary() && (s.extension == ".stl" || s.begins("solid"));
     },
     readBinaryStlPoints},
    {"XML or HTML", [](const FileStart& s) { return s.begins("<"); }, nullptr, "convert it to CSV"},
    {"unknown binary data", [](const FileStart& s) { return s.isBinary(); }, nullptr,
     "convert it to XYZ or CSV in UTF-8, PLY or legacy VTK"},
});

// Files with these extensions are never tables.
constexpr auto kRequiredMarks = std::to_array<std::pair<std::string_view, std::string_view>>({
    {".ply", "ply"},
    {".vtk", "# vtk DataFile"},
    {".vtu", "<VTKFile"},
    {".vtp", "<VTKFile"},
    {".bgeo", "BgeoV"},
    {".npy", "NUMPY"},
    {".stl", "solid, or with a binary header"},
});

}  // namespace

std::string innerExtensionOf(const std::filesystem::path& path) {
  return extensionOf(path) == ".gz" ? innerExtensionOf(path.stem()) : extensionOf(path);
}

RawCloud readPointsOfAnyFormat(InputStream& input, const ColumnChoice& choice) {
  const std::string_view bytes = input.peek(8192);
  const FileStart start{std::string(bytes), lowercase(bytes), innerExtensionOf(input.path()),
                        input.bytesLeft()};
  for (const PointFormat& format : kPointFormats) {
    if (!format.matches(start)) continue;
    if (format.read != nullptr) return format.read(input, choice);
    input.fail(fmt::format("the format is {}, which sphlab does not read; {}", format.name,
                           format.advice));
  }
  for (const auto& [extension, mark] : kRequiredMarks) {
    if (start.extension == extension)
      input.fail(fmt::format(
          "unknown format: a {} file must start with {}; it may be damaged or truncated", extension,
          mark));
  }
  return readTextPoints(input, choice);
}

}  // namespace sphlab
