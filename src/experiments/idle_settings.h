// Settings that the chosen method or solver never reads, such as the hash of a k-d tree.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "world/simulation.h"

namespace sphlab {

// Resets the idle ones, so that settings which do the same work on `workload` compare equal.
Settings withoutIdleSettings(Settings settings, const Workload& workload);

// The multipliers, and how they are combined.
bool isOfCustomHash(const Setting& setting);

// A sentence for each setting that one of `tried` changes, and each method or solver among them
// that ignores it.
std::vector<std::string> idleSettingNotes(std::span<const Settings> tried,
                                          const Workload& workload);

}  // namespace sphlab
