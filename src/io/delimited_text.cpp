#include "io/delimited_text.h"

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
  const std::size_t comma = field.find(',');
  if (comma == std::string_view::npos || comma + 1 == field.size()) return std::nullopt;
  std::string withPoint(field);
  withPoint[comma] = '.';
  return parseNumber(withPoint);
}

}  // namespace sphlab
