// Rows of fields, as people and spreadsheets save them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace sphlab {

// In the order in which to try them: a row with semicolons may also have decimal commas, and one
// with commas may also have spaces. ' ' stands for any run of spaces and tabs.
inline constexpr std::string_view kSeparators = ";,|\t ";

// Replaces `fields` with the row's, trimmed and without their quotes. Empty ones at the end are
// dropped, but count in the number returned.
std::size_t splitRow(std::string_view row, char separator, std::vector<std::string_view>& fields);

// A number with a decimal point or a decimal comma, a hyphen or a minus sign, and no thousands
// separator.
std::optional<double> parseField(std::string_view field);

// A number written in digits alone.
std::optional<std::uint64_t> parseWhole(std::string_view field);

}  // namespace sphlab
