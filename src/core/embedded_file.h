#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace sphlab {

// A file compiled into the program by embed.cmake.
struct EmbeddedFile {
  std::string_view name;  // Without its folder.
  std::string_view contents;
};

inline std::string_view contentsOf(std::span<const EmbeddedFile> files, std::string_view name) {
  for (const EmbeddedFile& file : files) {
    if (file.name == name) return file.contents;
  }
  throw std::logic_error("no embedded file is named " + std::string(name));
}

}  // namespace sphlab
