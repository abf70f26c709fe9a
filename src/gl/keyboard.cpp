#include "gl/keyboard.h"

namespace sphlab::gl {
namespace {

bool isBracket(SDL_Keycode key) {
  return key == SDLK_LEFTBRACKET || key == SDLK_RIGHTBRACKET;
}

}  // namespace

SDL_Keycode logicalKey(const SDL_Keysym& keysym) {
  const SDL_Scancode place = keysym.scancode;
  if (place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_0)
    return "1234567890"[place - SDL_SCANCODE_1];
  if ((keysym.sym >= SDLK_a && keysym.sym <= SDLK_z) || isBracket(keysym.sym)) return keysym.sym;
  if (place == SDL_SCANCODE_LEFTBRACKET) return SDLK_LEFTBRACKET;
  if (place == SDL_SCANCODE_RIGHTBRACKET) return SDLK_RIGHTBRACKET;
  if (place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z) {
    const SDL_Keycode letter = SDLK_a + (place - SDL_SCANCODE_A);
    if (SDL_GetScancodeFromKey(letter) == SDL_SCANCODE_UNKNOWN) return letter;
  }
  return keysym.sym;
}

SDL_Keycode shortcutOf(const SDL_KeyboardEvent& press) {
  const SDL_Keycode key = logicalKey(press.keysym);
  const bool isPlain = (press.keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI | KMOD_MODE)) == 0;
  // The text that a key types comes as the next event.
  SDL_Event next{};
  SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_TEXTINPUT);
  const SDL_Keycode typed =
      next.type == SDL_TEXTINPUT ? static_cast<unsigned char>(next.text.text[0]) : 0;
  if (isBracket(typed)) return typed;
  return isPlain ? key : SDLK_UNKNOWN;
}

}  // namespace sphlab::gl
