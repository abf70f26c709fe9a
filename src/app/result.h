#pragma once

#include <string>

#include "experiments/reports/fields.h"

namespace sphlab {

// To standard output, as one JSON object or as aligned lines with the same keys.
void printResult(const ResultObject& fields, bool asJson);

void printText(const std::string& text);

}  // namespace sphlab
