#include "io/outputs/series.h"

#include <fmt/format.h>

#include <charconv>
#include "io/file.h"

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

SeriesWriter::SeriesWriter(std::filesystem::path path, OutputKind kind, Outputs outputs)
    : path_(std::move(path)), kind_(kind), outputs_(std::move(outputs)) {
  if (!numberedFilesOf(path_).empty()) drafts_.emplace(path_);
}

void SeriesWriter::add(std::string_view bytes) {
  const std::filesystem::path frame = numberedPath(path_, count_);
  if (drafts_) {
    File(drafts_->draftOf(frame), File::Mode::kCreate, frame).writeAndClose(bytes);
  } else {
    outputs_.write(frame, kind_, bytes);
  }
  ++count_;
}

void SeriesWriter::finish() {
  if (!drafts_ || count_ == 0) return;
  std::vector<std::filesystem::path> stale;
  for (const auto& [number, file] : numberedFilesOf(path_)) {
    if (number >= count_ && isEarlierFrame(file, kind_)) stale.push_back(file);
  }
  for (const std::filesystem::path& file : stale) outputs_.checkFrame(file, kind_);
  for (std::size_t k = 0; k < count_; ++k) outputs_.checkFrame(numberedPath(path_, k), kind_);

  for (std::size_t k = 0; k < count_; ++k) drafts_->publish(numberedPath(path_, k));
  for (const std::filesystem::path& file : stale) std::filesystem::remove(file);
  drafts_.reset();
}

}  // namespace sphlab
