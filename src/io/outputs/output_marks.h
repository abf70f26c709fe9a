// The bytes that writers put into a file so that sphlab knows it again. Files of every released
// version must stay known, so none of these may change.
#pragma once

#include <cstddef>
#include <string_view>

namespace sphlab::mark {

using std::string_view_literals::operator""sv;

inline constexpr std::string_view kExportHeader = "time_s,id,x,y,z,vx,vy,vz,density\n";
inline constexpr std::string_view kFiguresStart = "sphlab_report";  // The first column's name.
inline constexpr std::string_view kPairsHeader = "i,j,distance\n";
inline constexpr std::string_view kProbesStart = "time_s";  // The first column's name.
inline constexpr std::string_view kVtkStart = "# vtk DataFile Version 3.0\nsphlab particles at ";
inline constexpr std::string_view kSeriesIndexStart =
    R"({"file-series-version":"1.0","generator":"sphlab",)";

// A text chunk: its length, type, keyword, text and CRC. It follows the header chunk.
inline constexpr std::string_view kPngChunk = "\0\0\0\x0FtEXtSoftware\0sphlab\xC5\x7D\x77\x01"sv;
inline constexpr std::size_t kPngChunkOffset = 33;

// A video ends in a block that players skip. Editors drop it, whereas they would copy a metadata
// tag into the user's own cut.
inline constexpr std::string_view kMp4End = "\0\0\0\026freeMade by sphlab"sv;  // A `free` box.
inline constexpr std::string_view kWebmEnd = "\xEC\x8EMade by sphlab";         // A Void element.
inline constexpr std::string_view kGifEnd = "!\xFE\x0EMade by sphlab\0;"sv;    // Comment, trailer.

}  // namespace sphlab::mark
