#pragma once

#include <SDL_keycode.h>

#include "io/preferences.h"
#include "ui/lesson.h"
#include "ui/panels.h"
#include "ui/water_view.h"

namespace sphlab::ui {

// Lays the panels out around the water, and gives the keys their meanings.
class Workspace {
 public:
  // Keeps the layout in `preferences` up to date.
  Workspace(Session& session, Preferences& preferences)
      : session_(session), preferences_(preferences), lab_(session) {
    lens_.isOpen = preferences.inspecting;
  }

  // Within an ImGui frame.
  void draw();
  // Scenes, replays, points or recordings.
  void open(const std::vector<std::string>& paths);
  void press(SDL_Keycode key, bool isRepeat);

  const WaterView& waterView() const { return waterView_; }
  Markings markings() const {
    return {waterView_.tool().brush(), lens_.overlay, waterView_.tool().solid(),
            toolbox_.showsLiquid};
  }
  Toolbox& toolbox() { return toolbox_; }
  bool hidesWater() const { return showsLesson_ || lab_.isOpen; }
  Lab& lab() { return lab_; }
  bool takeScreenshotRequest() { return std::exchange(requests_.screenshot, false); }
  bool showsNotice() const { return showsNotice_; }  // As last drawn.

 private:
  void drawSide();
  void showNextColors();
  void pressInLesson(SDL_Keycode key);
  void drawHint(const Viewport& strip) const;
  void drawNotice(const Viewport& water) const;

  Session& session_;
  Preferences& preferences_;
  WaterView waterView_;
  ViewRequests requests_;
  Lab lab_;
  Lens lens_;
  Toolbox toolbox_;
  Lesson lesson_;
  bool showsLesson_ = false;
  bool showsNotice_ = false;
};

}  // namespace sphlab::ui
