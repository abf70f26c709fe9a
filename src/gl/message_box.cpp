#include "gl/message_box.h"

#include <SDL.h>

namespace sphlab::gl {

void showErrorBox(std::string message) {
  // On X11 the box is as wide as its longest line.
  constexpr std::size_t kLineLength = 70;
  for (std::size_t at = 0; (at = message.find(' ', at + kLineLength)) != std::string::npos;) {
    message[at] = '\n';
  }
  SDL_SetMainReady();
  SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "sphlab stopped", message.c_str(), nullptr);
}

}  // namespace sphlab::gl
