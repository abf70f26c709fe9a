// The state of the walk-through, shared by its picture and its arrays.
#pragma once

#include "ui/lesson/walkthrough.h"

namespace sphlab::ui {

struct Lesson {
  enum Step { kCell, kHash, kCount, kPrefixSum, kScatter, kQuery, kBug, kStepCount };

  Walkthrough model;
  int step = kCell;
  std::uint32_t selected = 0;

  // Derived from the above at the start of each frame.
  Walkthrough::Arrays arrays;
  Walkthrough::Query query;

  void goTo(int newStep);
};

// Fills the current ImGui window. Returns false when the user closes it.
bool drawLesson(Lesson& lesson);

// Its two halves.
void drawLessonCanvas(Lesson& lesson, float side);
void drawLessonArrays(const Lesson& lesson);

}  // namespace sphlab::ui
