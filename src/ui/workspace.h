#pragma once

#include <SDL_keycode.h>

#include "ui/panels.h"
#include "ui/water_view.h"

namespace sphlab::ui {

// Lays the panels out around the water, and gives the keys their meanings.
class Workspace {
 public:
  explicit Workspace(Session& session) : session_(session) {}

  // Within an ImGui frame.
  void draw();
  void press(SDL_Keycode key, bool isRepeat);

  const WaterView& waterView() const { return waterView_; }
  bool takeScreenshotRequest() { return std::exchange(requests_.screenshot, false); }
  bool showsNotice() const;

 private:
  void drawHint(const Viewport& strip) const;
  void drawNotice(const Viewport& water) const;

  Session& session_;
  WaterView waterView_;
  ViewRequests requests_;
};

}  // namespace sphlab::ui
