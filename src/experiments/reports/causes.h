// The table "Why": where the time of some runs goes, and what sets them apart.
#pragma once

#include "experiments/reports/report.h"

namespace sphlab {

// A sentence on what most makes `slow` take longer than `fast`. With `onlySearch`, on their build
// plus query, since any other stage then differs by noise alone.
std::string largestCause(const TimedFrames& slow, const TimedFrames& fast, bool onlySearch);

// A sentence on the longest stage, for when there is no difference to explain.
std::string largestStage(const TimedFrames& run);

// Indented rows add up to the row above them, to the last digit.
Table causesTable(const std::vector<TimedFrames>& runs, std::string opening);

// The same for the search alone, in two runs of which the second is faster. Their frames are single
// steps, and both have statistics.
Table searchCausesTable(const std::vector<TimedFrames>& runs);

}  // namespace sphlab
