#include "io/points/point_formats.h"

#include <fmt/format.h>

#include <array>

#include "core/text.h"

namespace sphlab {
namespace {

// What a format is recognized by, in lower case. The extension counts only where the contents
// have no mark.
struct FileStart {
  std::string bytes;
  std::string extension;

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

bool startsAsObj(const FileStart& s) {
  return s.hasLine("mtllib ") ||
         (s.hasLine("v ") && (s.extension == ".obj" || s.hasLine("f ") || s.begins("v ")));
}

// The first that matches is taken. A file that matches none is a table of text.
constexpr std::array<PointFormat, 22> kPointFormats{{
    {"PLY", [](const FileStart& s) { return s.firstLine() == "ply"; }, readPlyPoints},
    {"legacy VTK", [](const FileStart& s) { return s.begins("# vtk datafile"); }, readVtkPoints},
    {"OFF", [](const FileStart& s) { return startsAsOff(s.bytes); }, readOffPoints},
    {"molecular XYZ",
     [](const FileStart& s) { return s.extension != ".pts" && startsAsMolecule(s.bytes); },
     readMoleculePoints},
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
     "convert the positions to CSV"},
    {"XML VTK", [](const FileStart& s) { return s.has("<vtkfile"); }, nullptr,
     "convert it to legacy VTK or CSV, as ParaView does"},
    {"bgeo",
     [](const FileStart& s) {
       return s.isBinary() && (s.begins("bgeo") || s.extension == ".bgeo");
     },
     nullptr, "convert it to PLY or legacy VTK"},
    {"NumPy (npy)", [](const FileStart& s) { return s.begins("\x93numpy"); }, nullptr,
     "convert it to CSV or XYZ text, as numpy.savetxt does"},
    {"OBJ", startsAsObj, nullptr, "convert it to PLY, as MeshLab and Blender do"},
    {"STL",
     [](const FileStart& s) {
       return s.isBinary() ? s.extension == ".stl" : s.begins("solid") && s.has("facet normal");
     },
     nullptr, "convert it to PLY, as MeshLab and Blender do"},
    {"gzip", [](const FileStart& s) { return s.begins("\x1f\x8b"); }, nullptr,
     "unpack it with gunzip to XYZ, CSV, PLY or legacy VTK"},
    {"ZIP, such as a spreadsheet or npz", [](const FileStart& s) { return s.begins("pk\x03\x04"); },
     nullptr, "unpack it, or save it as CSV"},
    {"UTF-16", [](const FileStart& s) { return s.begins("\xff\xfe") || s.begins("\xfe\xff"); },
     nullptr, "save it as UTF-8"},
    {"XML or HTML", [](const FileStart& s) { return s.begins("<"); }, nullptr, "convert it to CSV"},
    {"unknown binary data", [](const FileStart& s) { return s.isBinary(); }, nullptr,
     "convert it to XYZ or CSV in UTF-8, PLY or legacy VTK"},
}};

}  // namespace

RawCloud readPointsOfAnyFormat(InputStream& input, const ColumnChoice& choice) {
  const FileStart start{lowercase(input.peek(8192)), extensionOf(input.path())};
  for (const PointFormat& format : kPointFormats) {
    if (!format.matches(start)) continue;
    if (format.read != nullptr) return format.read(input, choice);
    input.fail(fmt::format("the format is {}, which sphlab does not read; {}", format.name,
                           format.advice));
  }
  if (start.extension == ".ply" || start.extension == ".vtk") {
    input.fail(fmt::format("unknown format: a {} file must start with {}", start.extension,
                           start.extension == ".ply" ? "ply" : "# vtk DataFile"));
  }
  return readTextPoints(input, choice);
}

}  // namespace sphlab
