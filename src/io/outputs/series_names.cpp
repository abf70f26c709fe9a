#include "io/outputs/series_names.h"

#include <fmt/format.h>

#include <charconv>

namespace sphlab {

std::filesystem::path numberedPath(const std::filesystem::path& series, std::size_t number) {
  return series.parent_path() /
         fmt::format("{}_{:04}{}", series.stem().string(), number, series.extension().string());
}

std::optional<std::size_t> numberInSeries(const std::filesystem::path& series,
                                          const std::filesystem::path& file) {
  const std::string stem = file.stem().string();
  const std::string digits = stem.substr(stem.rfind('_') + 1);
  std::size_t number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (numberedPath(series, number).filename() != file.filename()) return std::nullopt;
  return number;
}

std::map<std::size_t, std::filesystem::path> numberedFilesOf(const std::filesystem::path& series) {
  std::map<std::size_t, std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(
           std::filesystem::absolute(series).parent_path(),
           std::filesystem::directory_options::skip_permission_denied)) {
    if (const auto number = numberInSeries(series, entry.path()))
      files.emplace(*number, numberedPath(series, *number));
  }
  return files;
}

bool isEarlierFrame(const std::filesystem::path& file, OutputKind kind) {
  return !std::filesystem::is_symlink(file) && isEarlierOutput(file, kind);
}

}  // namespace sphlab
