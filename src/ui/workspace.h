#pragma once

#include <SDL_keycode.h>

#include "io/preferences.h"
#include "session/session.h"
#include "ui/lesson/lesson.h"
#include "ui/panels/panels.h"
#include "ui/water/water_view.h"

namespace sphlab::ui {

// Lays the panels out around the water, and gives the keys their meanings.
class Workspace {
 public:
  // Keeps the layout in `preferences` up to date.
  Workspace(Session& session, Preferences& preferences)
      : session_(session), preferences_(preferences) {
    lens_.isOpen = preferences.inspecting;
  }

  // Within an ImGui frame.
  void draw();
  // Scenes, replays, points or recordings.
  void open(const std::vector<std::string>& paths);
  void press(SDL_Keycode key, bool isRepeat);

  const WaterView& waterView() const { return waterView_; }
  Markings markings() const {
    return {waterView_.tool().brush(), lens_.overlay, waterView_.tool().solid(), showsLiquid()};
  }
  void switchView();  // Between particles and the liquid.
  bool hidesWater() const {
    return showsLesson_ || session_.lab.isOpen || session_.scenes.question();
  }
  bool takeScreenshotRequest() { return std::exchange(requests_.screenshot, false); }
  bool showsNotice() const { return showsNotice_; }  // As last drawn.

 private:
  bool showsLiquid() const;
  void drawSide();
  void showNextColors();
  void pressInLesson(SDL_Keycode key);
  void drawHint(const Viewport& strip) const;
  void drawNotice(const Viewport& water) const;

  Session& session_;
  Preferences& preferences_;
  WaterView waterView_;
  ViewRequests requests_;
  Lens lens_;
  Toolbox toolbox_;
  Lesson lesson_;
  bool wantsLiquid_ = false;
  bool showsLesson_ = false;
  bool showsNotice_ = false;
};

}  // namespace sphlab::ui
