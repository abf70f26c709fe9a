// What a sweep counted, beside what an ideal random hash would give.
#pragma once

#include "experiments/reports/report.h"

namespace sphlab {

// Adds charts for the table if the hash or its size is varied, and one of the candidates if the
// cell size is. A note explains the case that is farthest from theory.
void addTheory(const Sweep& sweep, Report& report);

// The same figures for one case, if it was counted.
void addTheoryFields(const SweepCase& each, ResultObject& fields);

}  // namespace sphlab
