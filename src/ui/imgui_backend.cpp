#include "ui/imgui_backend.h"

#if IMGUI_VERSION_NUM >= 19200
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#endif

#include <algorithm>

#include "ui/theme.h"

namespace sphlab::ui {

ImGuiBackend::ImGuiBackend(const gl::Window& window) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
#if IMGUI_VERSION_NUM >= 19200
  // It draws its fonts at the display's density by itself, and `handle` already paces the input.
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;
  applyTheme(window.scale(), 1);
#else
  applyTheme(window.scale(), window.pixelsPerUnit());
  ImGui::GetIO().FontGlobalScale = 1 / window.pixelsPerUnit();
#endif
  ImGui_ImplSDL2_InitForOpenGL(window.handle(), window.context());
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

ImGuiBackend::~ImGuiBackend() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

bool ImGuiBackend::handle(const SDL_Event& event) {
  if (event.type == SDL_TEXTINPUT && !isTyping()) return true;
  ImGui_ImplSDL2_ProcessEvent(&event);
  switch (event.type) {
    case SDL_MOUSEMOTION:
      mouse_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
      return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      mouse_ = {static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
      if (const Uint8 button = event.button.button; button <= SDL_BUTTON_RIGHT) {
        const int index = button == SDL_BUTTON_LEFT ? 0 : button == SDL_BUTTON_RIGHT ? 1 : 2;
        buttons_[index] = event.type == SDL_MOUSEBUTTONDOWN;
      }
      return false;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) buttons_ = {};
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && buttons_ == decltype(buttons_){}) {
        mouse_ = {-FLT_MAX, -FLT_MAX};
      }
      return true;
    case SDL_KEYDOWN:
      return event.key.repeat != 0;
    default:
      return true;
  }
}

void ImGuiBackend::beginFrame() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  // The stock back end asks for the mouse as it is now, which may be ahead of the events handled.
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 19200
  io.AddMousePosEvent(mouse_.x, mouse_.y);
  for (int button = 0; button < 3; ++button) io.AddMouseButtonEvent(button, buttons_[button]);
#else
  io.MousePos = mouse_;
  std::copy(buttons_.begin(), buttons_.end(), io.MouseDown);
#endif
  ImGui::NewFrame();
}

void ImGuiBackend::render() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace sphlab::ui
