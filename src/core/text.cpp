#include "core/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

#include "core/system/system.h"

namespace sphlab {
namespace {

// Levenshtein's.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t k = 1; k < row.size(); ++k) {
      const std::size_t swapped = diagonal + (letter == b[k - 1] ? 0 : 1);
      diagonal = row[k];
      row[k] = std::min({swapped, row[k] + 1, row[k - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::optional<double> parseNumber(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

double roundToDigits(double value, int digits) {
  std::array<char, 64> text{};
  const char* const end = std::to_chars(text.data(), text.data() + text.size(), value,
                                        std::chars_format::scientific, digits - 1)
                              .ptr;
  std::from_chars(text.data(), end, value);
  return value;
}

std::string withThousands(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string inQuotes(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::size_t length = std::min(text.size(), kLongest);
  // The cut must not fall within a UTF-8 character, whose later bytes are 10xxxxxx.
  while (length < text.size() && length + 3 > kLongest && (text[length] & 0xC0) == 0x80) --length;
  std::string shown(text.substr(0, length));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return '\'' + shown.append(text.size() > kLongest ? "...'" : "'");
}

std::string suggestionFor(std::string_view typed, const std::vector<std::string_view>& words) {
  const std::string misspelled = lowercase(trimmed(typed).substr(0, 40));
  std::string suggestion;
  std::size_t least = misspelled.size() / 3 + 1;
  for (const std::string_view word : words) {
    // People also leave out the part before the dot.
    const std::size_t distance = std::min(
        editDistance(misspelled, word), editDistance(misspelled, word.substr(word.find('.') + 1)));
    if (distance >= least) continue;
    least = distance;
    suggestion = std::string("; did you mean ").append(word).append("?");
  }
  return suggestion;
}

std::string shellWord(std::string_view word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,/=+";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos)
    return std::string(word);
  return quotedForShell(word);
}

}  // namespace sphlab
