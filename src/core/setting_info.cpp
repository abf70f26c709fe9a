#include "core/setting_info.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/error.h"
#include "core/text.h"

namespace sphlab {
namespace {

// The shortest text that reads back exactly, with an exponent only for extreme values.
std::string formatNumber(double value) {
  const bool extreme = value != 0 && (std::abs(value) < 1e-6 || std::abs(value) > 1e12);
  std::array<char, 64> text{};
  const auto format = extreme ? std::chars_format::scientific : std::chars_format::fixed;
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format).ptr};
}

// Such as 0x9e3779b1, which is how multipliers and table sizes are often published.
std::optional<double> parseHexadecimal(std::string_view text) {
  std::uint32_t number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data() + 2, end, number, 16);
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

}  // namespace

bool Domain::allows(double number) const {
  return choices.empty() && number >= min && number <= max &&
         (!whole || number == std::floor(number));
}

std::string SettingInfo::allowedValues() const {
  if (!domain.choices.empty()) {
    return listAlternatives(domain.choices, [](const Choice& choice) { return choice.name; });
  }
  std::string text = domain.hasAuto ? "auto or " : "";
  text += domain.whole ? "a whole number from " : "a number from ";
  text += formatNumber(domain.min) + " to " + formatNumber(domain.max);
  if (!unit.empty()) text.append(" (").append(unit).append(")");
  return text;
}

double SettingInfo::parse(std::string_view text) const {
  const std::string word = lowercase(trimmed(text));
  if (domain.hasAuto && word == "auto") return domain.autoValue();
  for (std::size_t row = 0; row < domain.choices.size(); ++row) {
    if (word == domain.choices[row].name) return static_cast<double>(row);
  }
  const std::optional<double> number =
      word.starts_with("0x") ? parseHexadecimal(word) : parseNumber(word);
  if (number && domain.allows(*number)) return *number;
  std::vector<std::string_view> names(domain.choices.size());
  std::ranges::transform(domain.choices, names.begin(), &Choice::name);
  throw InputError(std::string(key) + " must be " + allowedValues() + ", not " + inQuotes(text) +
                   suggestionFor(text, names));
}

void SettingInfo::check(double value) const {
  if (!domain.allows(value)) parse(format(value));
}

std::string SettingInfo::format(double value) const {
  if (!domain.choices.empty()) {
    return std::string(domain.choices[static_cast<std::size_t>(value)].name);
  }
  return domain.isAuto(value) ? "auto" : formatNumber(value);
}

}  // namespace sphlab
