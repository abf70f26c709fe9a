#pragma once

#include <filesystem>
#include <optional>

#include "gl/render_target.h"
#include "gl/window.h"
#include "render/water_renderer.h"
#include "ui/imgui_backend.h"
#include "ui/workspace.h"

namespace sphlab {

// Handles events and draws, but only when there is something new to show.
class WindowLoop {
 public:
  WindowLoop(const gl::Window& window, Session& session, Preferences& preferences)
      : window_(window),
        session_(session),
        backend_(window, preferences),
        workspace_(session, preferences) {}

  // Until the window is closed or the session has run all its frames.
  void run(bool stopWhenHalted);

  void open(const std::string& path) { workspace_.open({path}); }
  void showLiquid() { workspace_.switchView(); }
  void saveScreenshot(const std::filesystem::path& path);

  // From any thread.
  static void wake();

 private:
  bool isIdleInBackground() const;
  void waitForWork();
  void handleEvents();
  // Returns the picture if the caller or the user asked for a screenshot.
  std::optional<Image> draw(bool takesScreenshot = false);

  const gl::Window& window_;
  Session& session_;
  ui::ImGuiBackend backend_;
  ui::Workspace workspace_;
  WaterRenderer renderer_;
  gl::RenderTarget offscreen_{GL_RGBA8, GL_DEPTH_COMPONENT24};  // What is captured is drawn here.

  std::vector<std::string> dropped_;
  bool closed_ = false;
  bool needsUpload_ = false;
  std::uint64_t picturesOfWater_ = 0;
  double uploadMs_ = 0;
  double drawMs_ = 0;
  Stopwatch sinceInput_;
  Clock::time_point nextPicture_;
};

}  // namespace sphlab
