#pragma once

#include <glm/vec2.hpp>
#include <string_view>
#include <vector>

namespace sphlab {

// From a file of assets/experiments: the first column, and beside it another.
std::vector<glm::dvec2> experimentColumn(std::string_view file, std::size_t column);

}  // namespace sphlab
