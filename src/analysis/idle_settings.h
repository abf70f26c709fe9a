// Settings that the chosen method or solver never reads, such as the hash of a k-d tree.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/scene.h"

namespace sphlab {

// With those at their defaults, so that settings which do the same work on `scene` are equal.
Settings withoutIdleSettings(Settings settings, const Scene& scene);

// A sentence for each setting that one of `tried` changes, and each method or solver among them
// that ignores it.
std::vector<std::string> idleSettingNotes(std::span<const Settings> tried, const Scene& scene);

}  // namespace sphlab
