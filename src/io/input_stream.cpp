#include "io/input_stream.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace sphlab {

InputStream::InputStream(const std::filesystem::path& path) : file_(path, File::Mode::kRead) {
  std::error_code notAPlainFile;
  size_ = std::filesystem::file_size(path, notAPlainFile);
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (peek(kByteOrderMark.size()) == kByteOrderMark) take(kByteOrderMark.size());
}

std::optional<std::string_view> InputStream::line() {
  const std::string_view ahead = peek(kLongestLine);
  if (ahead.empty()) return std::nullopt;
  ++lineNumber_;
  const auto length = static_cast<std::size_t>(
      std::find_if(ahead.begin(), ahead.end(), [](char c) { return c == '\n' || c == '\r'; }) -
      ahead.begin());
  if (length + 1 >= kLongestLine) {
    failHere(fmt::format("the line is longer than {} bytes", withThousands(kLongestLine)));
  }
  const std::size_t ending = ahead.substr(length).starts_with("\r\n") ? 2 : 1;
  unread_.remove_prefix(std::min(length + ending, ahead.size()));
  return ahead.substr(0, length);
}

std::string_view InputStream::word() {
  constexpr std::size_t kLongestWord = 1024;
  const auto isSpace = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!peek(1).empty() && isSpace(unread_.front())) unread_.remove_prefix(1);
  const std::string_view ahead = peek(kLongestWord);
  return take(
      static_cast<std::size_t>(std::find_if(ahead.begin(), ahead.end(), isSpace) - ahead.begin()));
}

std::string_view InputStream::peek(std::size_t count) {
  while (unread_.size() < count && !exhausted_) {
    const std::size_t kept = unread_.size();
    std::copy(unread_.begin(), unread_.end(), buffer_.begin());
    // It starts small, so that a small file costs little.
    buffer_.resize(std::clamp<std::size_t>(16 * buffer_.size(), 1 << 14, 4 * kLongestLine));
    unread_ = {buffer_.data(), kept + file_.read(std::span(buffer_).subspan(kept))};
    bytesRead_ += unread_.size() - kept;
    exhausted_ = unread_.size() < buffer_.size();
  }
  return unread_.substr(0, count);
}

std::string_view InputStream::take(std::size_t count) {
  const std::string_view bytes = peek(count);
  unread_.remove_prefix(bytes.size());
  return bytes;
}

void InputStream::fail(const std::string& message) const {
  throw InputError(fmt::format("{}: {}", file_.path().string(), message));
}

void InputStream::failAt(std::size_t line, const std::string& message) const {
  throw InputError(fmt::format("{}, line {}: {}", file_.path().string(), line, message));
}

}  // namespace sphlab
