#include "app/result.h"

#include <fmt/format.h>

#include <cstdio>
#include <nlohmann/json.hpp>

#include "core/text.h"

namespace sphlab {
namespace {

nlohmann::ordered_json toJson(const ResultObject& fields) {
  nlohmann::ordered_json json;
  for (const ResultField& field : fields) {
    nlohmann::ordered_json& entry = json[std::string(field.key)];
    std::visit(
        [&]<class Value>(const Value& value) {
          if constexpr (std::is_same_v<Value, std::vector<ResultObject>>) {
            entry = nlohmann::ordered_json::array();
            for (const ResultObject& object : value) entry.push_back(toJson(object));
          } else if constexpr (std::is_same_v<Value, ResultObject>) {
            entry = toJson(value);
          } else {
            entry = value;
          }
        },
        field.value);
  }
  return json;
}

std::string valueText(const ResultField& field) {
  if (const auto* count = std::get_if<std::uint64_t>(&field.value)) return withThousands(*count);
  if (const auto* number = std::get_if<double>(&field.value)) return fmt::format("{:.5g}", *number);
  if (const auto* truth = std::get_if<bool>(&field.value)) return *truth ? "yes" : "no";
  return std::get<std::string>(field.value);
}

std::string asLines(const std::vector<ResultField>& fields) {
  std::string text;
  for (const ResultField& field : fields) {
    text += trimmed(fmt::format("{:<18}{:<17} {}", field.key, valueText(field), field.meaning));
    text += '\n';
  }
  return text;
}

}  // namespace

void printResult(const std::vector<ResultField>& fields, bool asJson) {
  constexpr auto kBadText = nlohmann::ordered_json::error_handler_t::replace;
  printText(asJson ? toJson(fields).dump(2, ' ', false, kBadText) + "\n" : asLines(fields));
}

void printText(const std::string& text) {
  if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
    throw std::runtime_error("cannot write the result to standard output");
  }
}

}  // namespace sphlab
