#pragma once

#include <span>
#include <vector>

#include "sph/probes/probe.h"
#include "sph/probes/water_fields.h"

namespace sphlab {

// In the unit of the probe's kind, and 0 where there is no water. It looks at every particle once.
float readProbe(const Probe& probe, const WaterFields& water);

std::vector<float> readProbes(std::span<const Probe> probes, const WaterFields& water);

}  // namespace sphlab
