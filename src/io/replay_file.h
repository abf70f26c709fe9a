// A replay is a scene file with one more table, [replay], so loadScene reads it.
#pragma once

#include <filesystem>
#include <string>

#include "sim/scene.h"

namespace sphlab {

inline constexpr int kReplayFormat = 1;
inline constexpr std::string_view kReplayExtension = ".replay";

// `scene` has a script. Never replaces a file, and leaves none behind if writing fails.
void saveReplay(const std::filesystem::path& path, const Scene& scene);

}  // namespace sphlab
