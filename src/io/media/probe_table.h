// Probes' readings as CSV: a header, then a row for each frame.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "sph/probes/probe.h"

namespace sphlab {

std::string probeTableHeader(std::span<const Probe> probes);
std::string probeTableRow(std::uint64_t frame, std::span<const float> readings);

}  // namespace sphlab
