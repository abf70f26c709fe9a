#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sphlab {

struct ResultField;
using ResultObject = std::vector<ResultField>;

struct ResultField {
  std::string_view key;
  // Lists are only for JSON.
  std::variant<std::uint64_t, double, std::string, bool, std::vector<double>,
               std::vector<std::string>, std::vector<ResultObject>>
      value;
  std::string_view meaning = {};  // Only for people.
};

// To standard output, as one JSON object or as aligned lines with the same keys.
void printResult(const ResultObject& fields, bool asJson);

void printText(const std::string& text);

}  // namespace sphlab
