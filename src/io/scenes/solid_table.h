// A solid as a table of a scene file.
#pragma once

#include <filesystem>

#include "io/toml_table.h"
#include "world/scene.h"

namespace sphlab {

bool needsFormat2(const SolidPlan& plan);

// The scene's dimensions and tank are set. A mesh is looked for from the file that the node was
// parsed from. Throws InputError with the line.
SolidPlan readSolid(const toml::node& node, std::string_view kind, const Scene& scene);

// `folder` is where the text will be saved. Without one, meshes get absolute paths.
std::string solidText(const SolidPlan& plan, int dimensions, const std::filesystem::path& folder);

}  // namespace sphlab
