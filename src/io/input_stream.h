#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/file.h"

namespace sphlab {

// Reads a file of any size once, from start to end, through a small buffer. A result lasts until
// the next call.
class InputStream {
 public:
  static constexpr std::size_t kLongestLine = 1 << 20;

  explicit InputStream(const std::filesystem::path& path);

  // Without its ending, which may be LF, CR LF or CR. Nothing at the end of the file.
  std::optional<std::string_view> line();

  // The next run of characters between white space. Empty at the end of the file.
  std::string_view word();

  // The next `count` bytes, at most kLongestLine, or what is left of the file. Does not move on.
  std::string_view peek(std::size_t count);

  // The same, moving past them.
  std::string_view take(std::size_t count);

  // At most this many bytes are unread. For a pipe there is no telling, and it is the largest
  // number.
  std::uint64_t bytesLeft() const { return size_ - std::min(size_, bytesRead_ - unread_.size()); }

  const std::filesystem::path& path() const { return file_.path(); }

  // Of the line last returned, from 1.
  std::size_t lineNumber() const { return lineNumber_; }

  // Throw InputError, starting with the file's name and, if given, the line.
  [[noreturn]] void fail(const std::string& message) const;
  [[noreturn]] void failAt(std::size_t line, const std::string& message) const;
  [[noreturn]] void failHere(const std::string& message) const { failAt(lineNumber_, message); }

 private:
  File file_;
  std::vector<char> buffer_;
  std::string_view unread_;
  std::uint64_t size_;
  std::uint64_t bytesRead_ = 0;
  bool exhausted_ = false;
  std::size_t lineNumber_ = 0;
};

}  // namespace sphlab
