#pragma once

#include <filesystem>

#include "core/system.h"
#include "io/png_file.h"

namespace sphlab {

// Pictures at 60 a second. NAME.png becomes NAME_0000.png and so on; .mp4, .webm and .gif are
// encoded by ffmpeg. It never replaces a file.
class ClipWriter {
 public:
  static bool canEncodeVideo();

  // Throws InputError.
  explicit ClipWriter(std::filesystem::path path);
  ~ClipWriter();
  ClipWriter(const ClipWriter&) = delete;
  ClipWriter& operator=(const ClipWriter&) = delete;

  // All pictures have one size, of even numbers. Both throw on failure.
  void add(const Image& picture);
  void finish();

  const std::filesystem::path& path() const { return path_; }
  std::size_t pictureCount() const { return count_; }

 private:
  std::filesystem::path path_;
  bool isVideo_;
  Pipe encoder_;
  std::pair<int, int> size_;
  std::size_t count_ = 0;
};

}  // namespace sphlab
