#pragma once

#include "io/toml_table.h"
#include "world/script.h"

namespace sphlab {

// Reads [replay]. Throws InputError.
Script readScript(const toml::node& node);

}  // namespace sphlab
