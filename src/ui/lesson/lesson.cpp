#include "ui/lesson/lesson.h"

#include <fmt/format.h>

#include <algorithm>

#include "ui/panels/setting_row.h"
#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

// In the order of Lesson::Step.
constexpr std::array kLessonSteps{
    Choice{"Cell",
           "Space is cut into cells as wide as the search radius, so all neighbors of a particle "
           "lie in the 3 × 3 cells around it. A cell is floor(position / cell size). Casting to an "
           "integer instead would merge cells -1 and 0."},
    Choice{"Hash",
           "There are endlessly many cells, and nearly all are empty. A hash takes each cell to a "
           "slot of a small table. Cells that land in the same slot collide; here they share a "
           "color and a number."},
    Choice{"Count",
           "Clear the table, then add 1 to the slot of every particle. This is the first of three "
           "passes that sort the particles by slot without comparing any two of them."},
    Choice{"Prefix sum",
           "A running total of the counts says where each slot's particles will start in one flat "
           "array. A slot ends where the next begins, so one extra entry closes the last."},
    Choice{"Scatter",
           "Each particle writes its index to the next free place of its slot. That is the whole "
           "table: two arrays, start and order, with no lists and no pointers."},
    Choice{"Query",
           "Hash the 9 cells around the particle, read each slot's stretch of order, and keep the "
           "candidates within the radius. The distance test throws out those that a collision "
           "brought from far away. A slot that comes up again is skipped."},
    Choice{"The usual bug",
           "Many tutorials read all 9 slots and trust the distance test. But when two of the 9 "
           "cells share a slot, its particles pass that test twice, and the density comes out too "
           "high. No table size rules that out. The solver never searches this way."},
};

// Returns false on closing.
bool drawStepBar(Lesson& lesson) {
  for (int step = 0; step < Lesson::kStepCount; ++step) {
    const std::string label = fmt::format("{}  {}", step + 1, kLessonSteps[step].name);
    if (button(label.c_str(), "Goes to this step. Keys: left and right", 0,
               step == lesson.step ? std::optional(color::kAccent) : std::nullopt)) {
      lesson.goTo(step);
    }
    ImGui::SameLine();
  }
  ImGui::SameLine(0, scaled(20));
  ImGui::BeginDisabled(lesson.step + 1 == Lesson::kStepCount);
  if (button("Next ›", "Goes to the next step. Key: right")) lesson.goTo(lesson.step + 1);
  ImGui::EndDisabled();
  const float width = scaled(140);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - width);
  return !button("Back to the water", "Closes the walk-through. Key: Esc", width);
}

void drawLessonControls(SearchSettings& settings, float width) {
  const Setting& hash = findSetting("search.hash");
  const float room = width - scaled(72);
  rowLabel(hash.label, hash.help);
  if (const auto row = combo("##hash", hash.domain.choices, settings.hash, room, hash.help)) {
    settings.hash = *row;
  }
  constexpr std::string_view kHelp = "The number of slots. Fewer slots, more collisions.";
  rowLabel("Table size", kHelp);
  if (const auto held = slider({SliderScale::Kind::kLinear, 1, Walkthrough::kLargestTable, 1},
                               settings.tableSize, room - scaled(60))) {
    settings.tableSize = static_cast<std::uint32_t>(*held);
  }
  tooltip(kHelp);
  ImGui::SameLine();
  text(fmt::format("{} slots", settings.tableSize));
}

}  // namespace

void Lesson::goTo(int newStep) {
  step = std::clamp<int>(newStep, kCell, kBug);
  if (step == kBug) selected = model.victimOfBug(selected).value_or(selected);
}

bool drawLesson(Lesson& lesson) {
  const bool staysOpen = drawStepBar(lesson);
  ImGui::Dummy({0, scaled(8)});
  const glm::vec2 room = toGlm(ImGui::GetContentRegionAvail());
  const float side = std::floor(std::min(0.45F * room.x / 6, (room.y - scaled(90)) / 5));

  ImGui::BeginGroup();
  const auto derive = [&] {
    lesson.arrays = lesson.model.build();
    lesson.query = lesson.model.query(lesson.arrays, lesson.selected, lesson.step == Lesson::kBug);
  };
  derive();
  drawLessonCanvas(lesson, side);
  text("Drag the particles. The white one is followed through the arrays.", color::kDim,
       Font::kSmall);
  drawLessonControls(lesson.model.settings, 6 * side);
  ImGui::EndGroup();

  ImGui::SameLine(0, scaled(24));
  ImGui::BeginChild("arrays");
  derive();
  heading(fmt::format("{}  {}", lesson.step + 1, kLessonSteps[lesson.step].name));
  const float top = ImGui::GetCursorPosY();
  wrappedText(kLessonSteps[lesson.step].help, color::kText);
  ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), top + scaled(52)));
  drawLessonArrays(lesson);
  ImGui::EndChild();
  return staysOpen;
}

}  // namespace sphlab::ui
