// A reader for each format of point file. Every failure is an InputError.
#pragma once

#include <string_view>

#include "io/points/column_choice.h"

namespace sphlab {

// Tells the format from the file's first bytes, and calls one of the readers below.
RawCloud readPointsOfAnyFormat(InputStream& input, const ColumnChoice& choice);

RawCloud readTextPoints(InputStream& input, const ColumnChoice& choice);
RawCloud readMoleculePoints(InputStream& input, const ColumnChoice& choice);
RawCloud readPlyPoints(InputStream& input, const ColumnChoice& choice);
RawCloud readVtkPoints(InputStream& input, const ColumnChoice& choice);
RawCloud readOffPoints(InputStream& input, const ColumnChoice& choice);
RawCloud readVtkXmlPoints(InputStream& input, const ColumnChoice& choice);
RawCloud readBgeoPoints(InputStream& input, const ColumnChoice& choice);
RawCloud readNpyPoints(InputStream& input, const ColumnChoice& choice);
RawCloud readObjPoints(InputStream& input, const ColumnChoice& choice);
RawCloud readTextStlPoints(InputStream& input, const ColumnChoice& choice);
RawCloud readBinaryStlPoints(InputStream& input, const ColumnChoice& choice);
RawCloud readGzipPoints(InputStream& input, const ColumnChoice& choice);

inline constexpr std::string_view kGzipMark = "\x1f\x8b";

// Such as ".csv" for a.csv and for a.csv.gz.
std::string innerExtensionOf(const std::filesystem::path& path);

// Of a file's first bytes, in lower case.
bool startsAsMolecule(std::string_view text);
bool startsAsOff(std::string_view text);

// Of a file's first bytes as they are.
bool startsAsObj(std::string_view text, bool isNamedSo);
bool fitsBinaryStl(std::string_view start, std::uint64_t fileSize);

}  // namespace sphlab
