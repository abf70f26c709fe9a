#include "app/result.h"

#include <fmt/core.h>

#include <cstdio>
#include <nlohmann/json.hpp>

#include "core/text.h"

namespace sphlab {
namespace {

std::string asJsonText(const std::vector<ResultField>& fields) {
  nlohmann::ordered_json json;
  for (const ResultField& field : fields) {
    std::visit([&](const auto& value) { json[std::string(field.key)] = value; }, field.value);
  }
  return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

std::string valueText(const ResultField& field) {
  if (const auto* count = std::get_if<std::uint64_t>(&field.value)) return withThousands(*count);
  if (const auto* number = std::get_if<double>(&field.value)) return fmt::format("{:.5g}", *number);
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
  const std::string text = asJson ? asJsonText(fields) : asLines(fields);
  if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
    throw std::runtime_error("cannot write the result to standard output");
  }
}

}  // namespace sphlab
