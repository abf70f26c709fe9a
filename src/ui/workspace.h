#pragma once

#include <SDL_keycode.h>

#include "io/preferences.h"
#include "session/session.h"
#include "ui/lesson/lecture.h"
#include "ui/panels/panels.h"
#include "ui/panels/theory_panel.h"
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
  // Scenes, replays, points, recordings or a challenge.
  void open(const std::vector<std::string>& paths);
  void press(SDL_Keycode key, bool isRepeat);

  // Through which the water is to be drawn. Null while none of it shows.
  const Camera* camera() const;
  Markings markings() const;
  void switchView();  // Between particles and the liquid.
  bool hidesWater() const {
    return lecture_.isOpen() || session_.lab.isOpen || session_.scenes.question();
  }
  bool takeScreenshotRequest() { return std::exchange(requests_.screenshot, false); }
  bool showsNotice() const { return showsNotice_; }  // As last drawn.

 private:
  bool showsLiquid() const;
  void drawSide();
  void pressTimelineKey(SDL_Keycode key);
  void showNextColors();
  void drawHint(const Viewport& strip) const;
  void drawNotice(const Viewport& water) const;

  Session& session_;
  Preferences& preferences_;
  WaterView waterView_;
  ViewRequests requests_;
  Lens lens_;
  Toolbox toolbox_;
  TheoryPanel theory_;
  Lecture lecture_;
  bool wantsLiquid_ = false;
  bool showsTheory_ = false;  // Instead of the statistics.
  bool showsProbeCharts_ = true;
  bool showsNotice_ = false;
};

}  // namespace sphlab::ui
