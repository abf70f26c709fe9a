#pragma once

#include <filesystem>

namespace sphlab {

// The desktop's XDG_DOCUMENTS_DIR, whose name is in the user's language, or else ~/Documents.
std::filesystem::path documentsFolder();

}  // namespace sphlab
