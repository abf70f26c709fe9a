#pragma once

#include <string>

namespace sphlab {

// The settings and the examples that end --help.
std::string helpFooter();

// docs/settings.md.
std::string settingsReference();

}  // namespace sphlab
