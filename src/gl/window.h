#pragma once

#include <SDL.h>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <string>

#include "io/media/png_file.h"

namespace sphlab::gl {

// In the user's own folder for settings, if there is one.
std::optional<std::filesystem::path> preferencesFile();

// A window with a current OpenGL 3.3 core context. There is one at a time.
class Window {
 public:
  // `scale` multiplies the size; 0 takes the display's. Throws, saying what is missing.
  Window(const char* title, glm::vec2 designSize, float scale);

  SDL_Window* handle() const { return window_.get(); }
  SDL_GLContext context() const { return context_.get(); }

  // Window units for each unit of a design made for 96 dots an inch.
  float scale() const { return scale_; }
  glm::vec2 size() const;  // In window units.
  glm::ivec2 sizeInPixels() const;
  float pixelsPerUnit() const { return static_cast<float>(sizeInPixels().x) / size().x; }
  glm::vec2 designSize() const { return size() / scale_; }

  double refreshRate() const;  // Hz
  bool isMinimized() const;
  const std::string& renderer() const { return renderer_; }

  // From the framebuffer bound for reading. The window's own pixels are undefined where it is
  // covered or off the screen, so draw captures into a RenderTarget.
  Image readPixels() const;
  static Image readPixels(glm::ivec4 area);  // As an OpenGL viewport.
  void swap() const { SDL_GL_SwapWindow(handle()); }

 private:
  struct Video {
    Video();
    ~Video() { SDL_Quit(); }
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
  };

  Video video_;
  float scale_;
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
  std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context_{nullptr, SDL_GL_DeleteContext};
  std::string renderer_;
};

// Shows an error in a small window that needs no OpenGL, until the user closes it. Without a
// display it returns at once.
void showErrorBox(std::string message);

}  // namespace sphlab::gl
