// Ties Dear ImGui to SDL and OpenGL. What differs between ImGui's versions stays in this pair.
#pragma once

#include <imgui.h>

#include <array>

#include "gl/window.h"

namespace sphlab::ui {

class ImGuiBackend {
 public:
  explicit ImGuiBackend(const gl::Window& window);
  ~ImGuiBackend();
  ImGuiBackend(const ImGuiBackend&) = delete;
  ImGuiBackend& operator=(const ImGuiBackend&) = delete;

  // Returns false when the next event must wait for another frame. ImGui sees only the state that a
  // frame starts with, so a quick click, or a press followed by a move, would otherwise be misread.
  bool handle(const SDL_Event& event);

  // WantTextInput alone stays set for a frame after Enter.
  static bool isTyping() { return ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive(); }

  void beginFrame();
  static void render();

 private:
  ImVec2 mouse_{-FLT_MAX, -FLT_MAX};
  std::array<bool, 3> buttons_{};  // Left, right, middle.
};

}  // namespace sphlab::ui
