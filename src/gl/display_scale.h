#pragma once

namespace sphlab::gl {

// The scale that the user has chosen for the desktop, where the program must apply it itself. SDL's
// video must be running.
float displayScale();

}  // namespace sphlab::gl
