// One function for each Options::Command. All report failure by throwing.
#pragma once

#include "app/options.h"

namespace sphlab {

void runWindow(const Options& options);
void runSimulate(const Options& options);
void runNeighbors(const Options& options);
void runCompare(const Options& options);
void runSweep(const Options& options);
void runTune(const Options& options);
void runReport(const Options& options);
void runValidate(const Options& options);

}  // namespace sphlab
