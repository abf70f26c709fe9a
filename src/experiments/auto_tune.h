#pragma once

#include "experiments/comparison.h"

namespace sphlab {

// Looks for the hash, cell size and table size that search `workload` fastest as it now stands, one
// setting at a time. The result compares the present settings, as A, with the best, as B, on fresh
// runs, so the gain is not flattered by having picked the luckiest of many.
Comparison autoTune(const Workload& workload, const Job& job);

}  // namespace sphlab
