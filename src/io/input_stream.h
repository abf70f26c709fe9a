#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/file.h"

namespace sphlab {

// Hears what is being done to a file, such as "Reading", and how far that is, from 0 to 1. It may
// throw to give up.
using ReadProgress = std::function<void(std::string_view activity, double done)>;

// Where a stream's bytes come from: a file, or a decoder of another stream.
class ByteSource {
 public:
  virtual ~ByteSource() = default;

  // Returns fewer bytes than asked for only at the end, and is then not called again.
  virtual std::size_t read(std::span<char> buffer) = 0;

  // The same bytes from their start, or null if they can be had only once, as from a pipe.
  virtual std::unique_ptr<ByteSource> again(std::string_view /*activity*/) const { return nullptr; }
};

// Reads a file of any size once, from start to end, through a small buffer. A result lasts until
// the next call.
class InputStream {
 public:
  static constexpr std::size_t kLongestLine = 1 << 20;
  static constexpr std::uint64_t kUnknownSize = UINT64_MAX;

  // Starts after any byte order mark.
  explicit InputStream(const std::filesystem::path& path, const ReadProgress& onProgress = {});

  // `source` has at most `size` bytes. `path` is for messages.
  InputStream(std::filesystem::path path, std::unique_ptr<ByteSource> source, std::uint64_t size)
      : path_(std::move(path)), source_(std::move(source)), size_(size) {}

  // A second pass from the start, whose progress is shown as `activity`. Nothing for a pipe.
  std::optional<InputStream> again(std::string_view activity) const;

  void skipByteOrderMark();

  // Without its ending, which may be LF, CR LF or CR. Nothing at the end of the file.
  std::optional<std::string_view> line();

  // The next run of characters between white space. Empty at the end of the file.
  std::string_view word();

  // The next `count` bytes, at most kLongestLine, or what is left of the file. Does not move on.
  std::string_view peek(std::size_t count) {
    if (unread_.size() < count) refill(count);
    return unread_.substr(0, count);
  }

  // The same, moving past them.
  std::string_view take(std::size_t count) {
    const std::string_view bytes = peek(count);
    unread_.remove_prefix(bytes.size());
    return bytes;
  }

  // Returns how many bytes there were to skip.
  std::uint64_t skip(std::uint64_t count);

  // Moves to the end. Returns the last `count` bytes, a few thousand at most, of those that were
  // unread.
  std::string_view skipToLast(std::size_t count);

  std::uint64_t position() const { return bytesRead_ - unread_.size(); }

  // At most this many bytes are unread. For a pipe there is no telling, and it is kUnknownSize.
  std::uint64_t bytesLeft() const {
    return size_ == kUnknownSize ? size_ : size_ - std::min(size_, position());
  }

  const std::filesystem::path& path() const { return path_; }

  // Of the line last returned, from 1.
  std::size_t lineNumber() const { return lineNumber_; }

  // Throw InputError, starting with the file's name and, if given, the line.
  [[noreturn]] void fail(const std::string& message) const;
  [[noreturn]] void failAt(std::size_t line, const std::string& message) const;
  [[noreturn]] void failHere(const std::string& message) const { failAt(lineNumber_, message); }

 private:
  void refill(std::size_t count);

  std::filesystem::path path_;
  std::unique_ptr<ByteSource> source_;
  std::vector<char> buffer_;
  std::string_view unread_;
  std::uint64_t size_;
  std::uint64_t bytesRead_ = 0;
  bool exhausted_ = false;
  std::size_t lineNumber_ = 0;
};

}  // namespace sphlab
