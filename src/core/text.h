#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sphlab {

std::string_view trimmed(std::string_view text);

// ASCII letters only.
std::string lowercase(std::string_view text);

// The whole text as a number with a decimal point, whatever the locale. May be NaN or infinite.
std::optional<double> parseNumber(std::string_view text);

// The double nearest to `value` written with so many significant digits.
double roundToDigits(double value, int digits);

// 1234567 as "1,234,567".
std::string withThousands(std::uint64_t number);

// "1 cell" or "1,200 cells".
inline std::string counted(std::uint64_t number, std::string_view noun) {
  return withThousands(number).append(" ").append(noun).append(number == 1 ? "" : "s");
}

// User's text for a message: in quotes, cut short, with control characters replaced.
std::string inQuotes(std::string_view text);

// "; did you mean x?" for the word of which `typed` is a misspelling, if there is one.
std::string suggestionFor(std::string_view typed, const std::vector<std::string_view>& words);

// For the system's shell, quoted if need be so that it stays one literal word.
std::string shellWord(std::string_view word);

// Each item's text, with `separator` between them.
template <class Items, class TextOf = std::identity>
std::string joined(const Items& items, std::string_view separator, const TextOf& textOf = {}) {
  std::string list;
  std::size_t remaining = std::size(items);
  for (const auto& item : items) list.append(textOf(item)).append(--remaining > 0 ? separator : "");
  return list;
}

// "a, b or c", from each item's name.
template <class Items, class NameOf = std::identity>
std::string listAlternatives(const Items& items, const NameOf& nameOf = {}) {
  std::string list;
  std::size_t remaining = std::size(items);
  for (const auto& item : items) {
    list += nameOf(item);
    if (--remaining > 0) list += remaining == 1 ? " or " : ", ";
  }
  return list;
}

}  // namespace sphlab
