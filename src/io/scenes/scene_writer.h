#pragma once

#include <filesystem>

#include "world/scene.h"

namespace sphlab {

// A scene with a script becomes a replay. Never replaces a file, and leaves none behind if writing
// fails.
void saveScene(const std::filesystem::path& path, const Scene& scene);

}  // namespace sphlab
