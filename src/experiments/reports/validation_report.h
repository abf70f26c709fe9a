// The cases of validation.h at full size, each held against its bounds.
#pragma once

#include <span>

#include "experiments/reports/report.h"

namespace sphlab {

struct Validation {
  // Its one table has a row for each check: the name, pbf's error, dfsph's, the bound, the result.
  Report report;
  std::vector<std::string> failures;  // The names of the checks that failed.
};

std::vector<std::string> validationCaseNames();

// Those of all cases, known before they run.
std::vector<std::string> validationChartTitles();

// Runs the cases named in `only`, or all if it is empty, with `changes` to their settings. Throws
// InputError for a change that the experiments and formulas do not allow for.
Validation validate(std::span<const std::string> only, std::span<const Assignment> changes,
                    const Job& job);

}  // namespace sphlab
