#include "io/delimited_text.h"

#include <charconv>
#include <string>

#include "core/text.h"

namespace sphlab {

std::size_t splitRow(std::string_view row, char separator, std::vector<std::string_view>& fields) {
  const auto separates = [&](char c) { return c == separator || (separator == ' ' && c == '\t'); };
  fields.clear();
  for (std::size_t begin = 0, end = 0; begin < row.size(); begin = ++end) {
    for (bool inQuotes = false; end < row.size() && (inQuotes || !separates(row[end])); ++end) {
      // A quote within a field, as for inches, is only a character.
      if (row[end] == '"' && trimmed(row.substr(begin, end + 1 - begin)).starts_with('"'))
        inQuotes = !inQuotes;
    }
    if (separator == ' ' && end == begin) continue;
    std::string_view field = trimmed(row.substr(begin, end - begin));
    if (field.size() >= 2 && (field[0] == '"' || field[0] == '\'') && field.back() == field[0]) {
      field = trimmed(field.substr(1, field.size() - 2));
    }
    fields.push_back(field);
  }
  const std::size_t count = fields.size() + (separator != ' ' && row.ends_with(separator) ? 1 : 0);
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return count;
}

std::optional<double> parseField(std::string_view field) {
  if (const std::optional<double> number = parseNumber(field)) return number;
  std::string plain(field);
  if (const std::size_t comma = plain.find(','); comma < plain.size() && !plain.ends_with(',')) {
    plain[comma] = '.';
  }
  constexpr std::string_view kMinusSign = "\u2212";
  // One may lead the number, and one its exponent.
  for (int sign = 0; sign < 2; ++sign) {
    const std::size_t at = plain.find(kMinusSign);
    if (at != std::string::npos) plain.replace(at, kMinusSign.size(), 1, '-');
  }
  return parseNumber(plain);
}

std::optional<std::uint64_t> parseWhole(std::string_view field) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), number);
  if (error != std::errc{} || end != field.data() + field.size()) return std::nullopt;
  return number;
}

}  // namespace sphlab
