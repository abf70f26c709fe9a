// The window's experiments. Each takes a copy of what is open, and also finds the command that
// reproduces it.
#pragma once

#include <optional>

#include "experiments/reports/report.h"

namespace sphlab {

struct LabOutcome {
  Report report;
  std::optional<Scene> replay = std::nullopt;  // The workload, saved beside the report.
  std::vector<std::string> command = {};       // Its third word is the workload.
  std::vector<Assignment> proposal = {};       // Auto-tune's, if it gains.
};

// Side B has the workload's own settings. `renderer` is the window's.
LabOutcome compareInLab(const std::shared_ptr<const Workload>& workload, const Settings& a,
                        double aFrameMs, const std::string& renderer, const Job& job);

// Each axis is as for --vary.
LabOutcome sweepInLab(const std::shared_ptr<const Workload>& workload,
                      const std::vector<std::string>& axes, const Job& job);

LabOutcome autoTuneInLab(const std::shared_ptr<const Workload>& workload, const Job& job);

}  // namespace sphlab
