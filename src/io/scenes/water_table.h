// The [water] table of a scene file.
#pragma once

#include "io/toml_table.h"
#include "world/saved_water.h"

namespace sphlab {

// `scene` has its tank and its settings. Throws InputError, with the line and the cause.
SavedWater readWater(const toml::node& node, const Scene& scene);

std::string waterText(const SavedWater& water, int dimensions);

// Of a scene file's text, without parsing it: how much is the rows of particles.
std::size_t waterBytesIn(std::string_view text);

}  // namespace sphlab
