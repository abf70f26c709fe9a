#pragma once

#include <glm/vec2.hpp>
#include <string_view>
#include <vector>

#include "world/scene.h"

namespace sphlab {

// From a file of assets/experiments: the first column, and beside it another.
std::vector<glm::dvec2> experimentColumn(std::string_view file, std::size_t column);

// A scene of that folder, by its name without the extension.
Scene experimentScene(const std::string& name);

}  // namespace sphlab
