// The files of a numbered series. `series` is its name without a number, such as out.csv.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "io/outputs/output_kinds.h"

namespace sphlab {

// out.csv as out_0007.csv.
std::filesystem::path numberedPath(const std::filesystem::path& series, std::size_t number);

// The number for which numberedPath gives exactly this file name, in whatever folder.
std::optional<std::size_t> numberInSeries(const std::filesystem::path& series,
                                          const std::filesystem::path& file);

// All that now has such a name, whoever made it.
std::map<std::size_t, std::filesystem::path> numberedFilesOf(const std::filesystem::path& series);

// Whether one of those is sphlab's own. A link never is.
bool isEarlierFrame(const std::filesystem::path& file, OutputKind kind);

}  // namespace sphlab
