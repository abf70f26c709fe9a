#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sphlab {

std::string_view trimmed(std::string_view text);

// ASCII letters only.
std::string lowercase(std::string_view text);

// The whole text as a number with a decimal point, whatever the locale. May be NaN or infinite.
std::optional<double> parseNumber(std::string_view text);

// 1234567 as "1,234,567".
std::string withThousands(std::uint64_t number);

// User's text for a message: in quotes, cut short, with control characters replaced.
std::string inQuotes(std::string_view text);

// "a, b or c", from each item's name.
template <class Items, class NameOf>
std::string listAlternatives(const Items& items, const NameOf& nameOf) {
  std::string list;
  std::size_t remaining = std::size(items);
  for (const auto& item : items) {
    list += nameOf(item);
    if (--remaining > 0) list += remaining == 1 ? " or " : ", ";
  }
  return list;
}

}  // namespace sphlab
