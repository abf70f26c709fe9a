#include "io/media/probe_table.h"

#include <fmt/format.h>

#include "core/constants.h"
#include "io/outputs/output_marks.h"
#include "io/recordings/recorder.h"

namespace sphlab {

std::string probeTableHeader(std::span<const Probe> probes) {
  std::string header(mark::kProbesStart);
  for (const Probe& probe : probes) header += ',' + csvText(probe.name);
  return header + '\n';
}

std::string probeTableRow(std::uint64_t frame, std::span<const float> readings) {
  std::string row = fmt::format("{:.7f}", static_cast<double>(frame) * kFrameSeconds);
  for (const float reading : readings) row += fmt::format(",{:.6g}", reading);
  return row + '\n';
}

}  // namespace sphlab
