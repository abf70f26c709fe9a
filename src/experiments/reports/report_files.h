#pragma once

#include <span>
#include <string>

#include "experiments/reports/report.h"

namespace sphlab {

// One page that needs nothing else, and runs no script.
std::string htmlOf(const Report& report);

// One chart as a file of its own.
std::string svgOf(const Chart& chart);

// Such as "whole-frame.svg".
std::string svgNameOf(std::string_view chartTitle);

// A row for each of the report's figures, with a column for every key that any of them has.
std::string csvOf(const Report& report);

// The verdict, notes and tables, for a terminal.
std::string plainTextOf(const Report& report);

// The runs' frames, for Perfetto or chrome://tracing. A frame's stages are its sums over the steps.
std::string chromeTraceOf(const Report& report);

// A line for a POSIX shell, in which every word stays one literal word.
std::string shellCommandOf(std::span<const std::string> words);

}  // namespace sphlab
