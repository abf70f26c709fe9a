#pragma once

#include <filesystem>
#include <span>

#include "core/function_ref.h"
#include "io/outputs/outputs.h"
#include "io/points/raw_points.h"

namespace sphlab {

// Writes a row `i,j,distance` for each j of partnersOf(i), in ascending order of i and then j.
// `first[i]` and `second[j]` are the two points. The file is whole or not there.
void exportPairs(const std::filesystem::path& path, const Outputs& outputs,
                 std::span<const RawPoint> first, std::span<const RawPoint> second,
                 FunctionRef<std::vector<std::uint32_t>(std::size_t)> partnersOf);

}  // namespace sphlab
