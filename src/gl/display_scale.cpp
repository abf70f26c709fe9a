#include "gl/display_scale.h"

#include <SDL.h>

#include <algorithm>
#include <string_view>

#include "core/text.h"

#ifdef SPHLAB_HAS_X11
#include <X11/Xlib.h>
#endif

namespace sphlab::gl {

// Elsewhere a window's units are already scaled. On X11 they are pixels, and SDL only reports the
// monitor's physical density, which is not what the user chose.
float displayScale() {
#ifdef SPHLAB_HAS_X11
  if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11") return 1;
  if (Display* const display = XOpenDisplay(nullptr)) {
    const char* const text = XGetDefault(display, "Xft", "dpi");
    const double dotsPerInch = parseNumber(text != nullptr ? trimmed(text) : "").value_or(0);
    XCloseDisplay(display);
    if (dotsPerInch > 96) return static_cast<float>(std::min(dotsPerInch / 96, 4.0));
  }
#endif
  return 1;
}

}  // namespace sphlab::gl
