// What Linux's control groups allow a process, as in a container, a batch job or a systemd unit.
#pragma once

#include <filesystem>
#include <limits>

namespace sphlab {

struct CgroupLimits {
  double cores = std::numeric_limits<double>::infinity();  // May be a fraction.
  double memoryBytes = std::numeric_limits<double>::infinity();
};

// The tightest limits of a process's groups and their ancestors, in versions 1 and 2 alike.
// `process` is its folder in /proc. There are none on other systems.
CgroupLimits readCgroupLimits(const std::filesystem::path& process = "/proc/self");

}  // namespace sphlab
