#include "io/documents_folder.h"

#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <sstream>
#include <string>

#include "core/system/system.h"
#include "core/text.h"

namespace sphlab {
namespace {

// The XDG specification has relative paths ignored.
std::filesystem::path absolutePathIn(const char* variable, const std::filesystem::path& otherwise) {
  const char* const value = std::getenv(variable);
  return value != nullptr && std::filesystem::path(value).is_absolute() ? value : otherwise;
}

}  // namespace

std::filesystem::path documentsFolder() {
  constexpr std::string_view kKey = "XDG_DOCUMENTS_DIR=";
  constexpr std::string_view kHome = "$HOME";
  std::filesystem::path folder = absolutePathIn("XDG_DOCUMENTS_DIR", homeFolder() / "Documents");
  std::ifstream file(absolutePathIn("XDG_CONFIG_HOME", homeFolder() / ".config") /
                     "user-dirs.dirs");
  // A value is "$HOME/path" or "/path", with a shell's backslashes. The last one counts.
  for (std::string line; std::getline(file, line);) {
    if (!trimmed(line).starts_with(kKey)) continue;
    std::string value;
    std::istringstream(std::string(trimmed(line).substr(kKey.size()))) >> std::quoted(value);
    if (value.starts_with(kHome)) value.replace(0, kHome.size(), homeFolder().string());
    if (value.starts_with('/')) folder = value;
  }
  return folder;
}

}  // namespace sphlab
