#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

namespace sphlab {

using AxisColumns = std::array<std::optional<std::size_t>, 3>;

// Which of a header's fields name x, y and z.
AxisColumns findAxisColumns(std::span<const std::string_view> fields);

}  // namespace sphlab
