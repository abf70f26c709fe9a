// Results for programs to read, as JSON or CSV.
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
  // Lists and objects are only for JSON.
  std::variant<std::uint64_t, double, std::string, bool, std::vector<double>,
               std::vector<std::string>, ResultObject, std::vector<ResultObject>>
      value;
  std::string_view meaning = {};  // Only for people.
};

}  // namespace sphlab
