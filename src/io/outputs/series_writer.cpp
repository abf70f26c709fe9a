#include "io/outputs/series_writer.h"

#include "io/file.h"
#include "io/outputs/series_names.h"

namespace sphlab {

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
