#pragma once

#include "session/notices.h"
#include "ui/lesson/attempt.h"

namespace sphlab::ui {

// The challenges, and how far the user has got with each.
class ChallengeView {
 public:
  // Shows it. It replaces one with the same title, so that a file can be edited and dropped again.
  void add(Challenge challenge);
  void move(int direction);
  // Fills the rest of the current ImGui window.
  void draw(Notices& notices);

 private:
  struct Progress {
    Challenge challenge;
    Settings settings = challenge.start;
    std::optional<Attempt> attempt = std::nullopt;  // Of `settings`, or of the last that worked.
    bool showsHint = false;
    bool wasSolved = false;
  };

  static std::vector<Progress> builtIn();
  static void drawControls(Progress& progress, const HashLayout& layout, Notices& notices);
  static void drawTask(Progress& progress, const Attempt& attempt);

  std::vector<Progress> all_ = builtIn();
  std::size_t current_ = 0;
};

}  // namespace sphlab::ui
