#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace sphlab {

// The particle counts that the window has found to suit a machine.
struct FittedCounts {
  std::string machine;                        // And the build.
  std::map<std::string, std::size_t> counts;  // By the scene's name and settings.
};

// Whatever is missing or damaged is left out.
FittedCounts readFittedCounts(const std::filesystem::path& path);

void writeFittedCounts(const std::filesystem::path& path, const FittedCounts& fitted);

}  // namespace sphlab
