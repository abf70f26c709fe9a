// Where a command's report goes: the terminal, and the files that its options name.
#pragma once

#include "app/options.h"
#include "app/result.h"
#include "experiments/reports/report.h"
#include "io/outputs/outputs.h"

namespace sphlab {

// The rule for any command's files: it knows the inputs and --force, and has no claims yet.
Outputs outputsOf(const Options& options);

// Finds out now, not after the run, that a file may not be written. Throws InputError.
void checkOutputs(const Options& options, std::span<const std::string_view> chartTitles);

// `fields` are for --json. The result is printed first, so that a full disk cannot lose it.
void deliver(Report report, const Options& options, std::vector<ResultField> fields);

}  // namespace sphlab
