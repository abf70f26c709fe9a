#pragma once

#include <filesystem>

#include "sim/simulation.h"

namespace sphlab {

// As .csv, or else as legacy VTK: a row or a vertex for each particle, in the order of their ids.
// The simulation's measurements are up to date.
void exportParticles(const std::filesystem::path& path, const Simulation& simulation);

}  // namespace sphlab
