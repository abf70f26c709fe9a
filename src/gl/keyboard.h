// Makes the window's keys work on every keyboard layout.
#pragma once

#include <SDL.h>

namespace sphlab::gl {

// The key that `keysym` stands for. A Latin letter or a bracket is itself, wherever the layout has
// it. The top row gives digits, also where those need Shift, as in French. A letter that the layout
// lacks, as in Russian, is where a US keyboard has it, and so are the brackets.
SDL_Keycode logicalKey(const SDL_Keysym& keysym);

// The key to act on for the event just polled, or SDLK_UNKNOWN if Ctrl, Alt or the like is held. A
// bracket counts however it was typed, such as with AltGr + 8 in German.
SDL_Keycode shortcutOf(const SDL_KeyboardEvent& press);

}  // namespace sphlab::gl
