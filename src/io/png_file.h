#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace sphlab {

struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgb;  // Top row first.
};

void writePng(const std::filesystem::path& path, const Image& image);

}  // namespace sphlab
