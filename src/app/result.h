#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sphlab {

struct ResultField {
  std::string_view key;
  std::variant<std::uint64_t, double, std::string> value;
  std::string_view meaning = {};  // Only for people.
};

// To standard output, as one JSON object or as aligned lines with the same keys.
void printResult(const std::vector<ResultField>& fields, bool asJson);

}  // namespace sphlab
