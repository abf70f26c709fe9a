#include "io/clip_writer.h"

#include <fmt/format.h>

#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "io/file.h"

namespace sphlab {
namespace {

void requireUnused(const std::filesystem::path& path) {
  if (std::filesystem::exists(path))
    throw InputError(path.string() + " already exists, and a clip never overwrites a file");
}

}  // namespace

bool ClipWriter::canEncodeVideo() {
  return runsQuietly("ffmpeg -version");
}

ClipWriter::ClipWriter(std::filesystem::path path)
    : path_(std::move(path)), isVideo_(extensionOf(path_) != ".png") {
  requireWritable(path_, {".png", ".mp4", ".webm", ".gif"});
  requireUnused(isVideo_ ? path_ : numberedPath(path_, 0));
  if (isVideo_ && !canEncodeVideo())
    throw InputError("a video needs ffmpeg; install it, or capture a series of .png files");
}

ClipWriter::~ClipWriter() {
  if (encoder_.input != nullptr) closePipe(encoder_);
}

void ClipWriter::add(const Image& picture) {
  if (count_ == 0) size_ = {picture.width, picture.height};
  if (size_ != std::pair(picture.width, picture.height)) {
    throw std::runtime_error(
        fmt::format("the window changed its size, so the clip {} ends here", path_.string()));
  }
  if (!isVideo_) {
    requireUnused(numberedPath(path_, count_));
    return writePng(numberedPath(path_, count_++), picture);
  }
  if (count_++ == 0) {
    // Players slow a GIF down if its pictures come faster than 50 a second.
    const char* const format = extensionOf(path_) == ".gif"
                                   ? R"(-vf "fps=25,split[a][b];[a]palettegen[p];[b][p]paletteuse")"
                                   : "-pix_fmt yuv420p -crf 20";
    const std::string command = fmt::format(
        "ffmpeg -loglevel error -n -f rawvideo -pix_fmt rgb24 -s {}x{} -r 60 -i - {} {}",
        picture.width, picture.height, format, shellWord("file:" + path_.string()));
    encoder_ = openPipeTo(command);
  }
  if (encoder_.input == nullptr || std::fwrite(picture.rgb.data(), 1, picture.rgb.size(),
                                               encoder_.input) != picture.rgb.size()) {
    throw std::runtime_error("ffmpeg stopped while writing " + path_.string());
  }
}

void ClipWriter::finish() {
  if (encoder_.input != nullptr && !closePipe(std::exchange(encoder_, {}))) {
    throw std::runtime_error("ffmpeg could not finish " + path_.string());
  }
}

}  // namespace sphlab
