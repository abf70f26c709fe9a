#pragma once

#include <string>

namespace sphlab::gl {

// Shows an error in a small window that needs no OpenGL, until the user closes it. Without a
// display it returns at once.
void showErrorBox(std::string message);

}  // namespace sphlab::gl
